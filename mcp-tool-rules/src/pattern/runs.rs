//! Patterns such as `^#[0-9a-f]{6}$`, which are matched in one pass with no regex engine.

/// Between `least` and `most` characters in a row, each of them one of `members`.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the sentence above names them")]
pub struct Run {
    pub members: AsciiSet,
    pub least: usize,
    pub most: usize,
}

impl Run {
    /// Whether `text` is each of `runs` in turn, where each takes as much as it can.
    #[inline]
    pub fn match_all(runs: &[Self], text: &str) -> bool {
        let mut rest = text.as_bytes();
        for run in runs {
            rest = match rest.split_at_checked(run.least) {
                Some((needed, tail)) if needed.iter().all(|byte| run.members.contains(*byte)) => {
                    tail
                }
                _ => return false,
            };
            if run.most > run.least {
                let allowed = &rest[..rest.len().min(run.most - run.least)];
                rest = &rest[run.members.count_leading(allowed)..];
            }
        }
        rest.is_empty()
    }
}

/// A set of ASCII characters, as a table.
#[derive(Clone, Debug)]
pub struct AsciiSet([bool; 256]);

impl AsciiSet {
    /// The characters of `members`, which is ASCII.
    pub const fn of(members: &str) -> Self {
        let (mut table, mut rest) = ([false; 256], members.as_bytes());
        while let [member, tail @ ..] = rest {
            table[*member as usize] = true;
            rest = tail;
        }
        Self(table)
    }

    /// How many bytes at the start of `text` are members.
    #[inline]
    pub fn count_leading(&self, text: &[u8]) -> usize {
        text.iter().position(|byte| !self.contains(*byte)).unwrap_or(text.len())
    }

    /// Whether `byte` is a member.
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// In order.
    pub fn members(&self) -> impl Iterator<Item = char> {
        (0..128).filter(|byte| self.contains(*byte)).map(char::from)
    }
}
