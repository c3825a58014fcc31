//! Doc comments as descriptions.

use mcp_tool::McpTool;

use crate::support::parse;

macro_rules! described {
    ($($(#[$doc:meta])+ => $expected:expr;)+) => {$({
        $(#[$doc])+
        #[derive(McpTool)]
        struct Case;
        assert_eq!(parse(Case::DEFINITION)["description"], $expected);
    })+};
}

#[test]
fn lines_are_joined_and_structure_is_kept() {
    described! {
        /// One "line"
        /// wrapped,
        /// \*twice\*.
        ///
        /// - a list item
        ///   that wraps
        /// - and `code
        ///   span`
        ///
        /// | a | b |
        /// |---|---|
        /// | 1 | 2 |
        => "One \"line\" wrapped, \\*twice\\*.\n\n- a list item that wraps\n- and `code span`\n\n| a | b |\n|---|---|\n| 1 | 2 |";

        /**
         * A block
         * comment.
         */
        => "A block comment.";

        #[doc = " Saved on\r\n Windows.\r\n"]
        => "Saved on Windows.";
    }
}

#[test]
fn laid_out_lines_keep_their_breaks() {
    described! {
        /// Sort:
        ///   0 = by time
        ///   1 = by size
        /// Ties keep
        /// their order.
        => "Sort:\n  0 = by time\n  1 = by size\nTies keep their order.";

        /// Examples
        ///     is:open label:bug
        ///     author:me
        => "Examples\n    is:open label:bug\n    author:me";

        /// How to
        /// search.
        /// fast: skips the
        /// archive
        /// `full` - reads it
        /// • or neither
        => "How to search.\nfast: skips the archive\n`full` - reads it\n• or neither";

        /// - sort, which
        ///     is one of
        ///   a) time
        ///   b) size
        => "- sort, which is one of\n  a) time\n  b) size";

        /// Prose that wraps before a
        /// colon: it is joined, as is
        ///  a stray space.
        => "Prose that wraps before a colon: it is joined, as is a stray space.";

        #[doc = " A block comment\n        that hangs. "]
        => "A block comment that hangs.";
    }
}

#[test]
fn rustdoc_links_become_their_text() {
    described! {
        /// See [`Case`], [Case], [the tool](crate::Case),
        /// [`Vec::new`][new] and [the docs](https://example.com).
        ///
        /// [new]: Vec::new
        => "See `Case`, Case, the tool, `Vec::new` and [the docs](https://example.com).";

        /// In [0, 1], like a[0] or [optional].
        => "In [0, 1], like a[0] or [optional].";

        /// Such as #[cfg(test)] or #![allow(unused)].
        => "Such as #[cfg(test)] or #![allow(unused)].";
    }
}

#[test]
fn hidden_doctest_lines_are_dropped() {
    described! {
        /// Run it.
        ///
        /// ```
        /// # use std::fmt;
        /// #[derive(Debug)]
        /// struct A;
        /// #
        /// ```
        ///
        /// ```sh
        /// # a comment
        /// ```
        => "Run it.\n\n```\n#[derive(Debug)]\nstruct A;\n```\n\n```sh\n# a comment\n```";
    }
}

#[test]
fn text_that_a_macro_cannot_read_is_published_as_it_is() {
    described! {
        #[doc = include_str!("description.md")]
        => "From a \"file\",\n\twith [`links`].\n";

        /// Known
        /// text.
        #[doc = concat!("Version ", 2, ".")]
        => "Known text.\n\nVersion 2.";
    }
}
