// The HTML reference in Chromium, wide and narrow: `page.js FILE`, for the tools of `test_page.py`.

import assert from "node:assert/strict";
import { after, suite, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const url = pathToFileURL(process.argv[2]).href;
// CI runs as root, where Chromium has no sandbox. The page is our own, and loads nothing.
const browser = await puppeteer.launch({ executablePath: "/usr/bin/chromium", args: ["--no-sandbox"], pipe: true });
await browser.defaultBrowserContext().setPermission("*", ...["clipboard-read", "clipboard-write"].map((name) => ({ permission: { name }, state: "granted" })));
after(() => browser.close());

const VIEWPORTS = {
  wide: { width: 1280, height: 800 },
  narrow: { width: 375, height: 667, isMobile: true, hasTouch: true },
};

const shown = (page, selector) =>
  page.$$eval(selector, (all) => all.filter((it) => !it.closest("[hidden]")).map((it) => it.textContent));

/** The text in the box, and the tools, which must be the same in the index as on the page. */
async function state(page) {
  const tools = await shown(page, "article h2");
  assert.deepEqual(await shown(page, "nav li"), tools);
  return [await page.$eval("input", (box) => box.value), tools];
}

async function filter(page, text) {
  await page.click("input", { count: 3 });
  await page.keyboard.type(text);
  return (await state(page))[1];
}

/** Waits until the element with `id` is on the screen, and nothing covers it. */
const reaches = (page, id) =>
  page.waitForFunction((id) => {
    const target = document.getElementById(id);
    const { left, top } = target.getBoundingClientRect();
    return decodeURIComponent(location.hash) === `#${id}` && target.contains(document.elementFromPoint(left + 9, top + 9));
  }, {}, id);

const boxHolds = (page, text) => page.waitForFunction((text) => document.querySelector("input").value === text, {}, text);
const follow = (page, selector) => page.$eval(selector, (link) => link.click());

for (const [size, viewport] of Object.entries(VIEWPORTS)) {
  const check = (name, steps) =>
    test(name, async () => {
      const [page, errors] = [await browser.newPage(), []];
      page.on("pageerror", (error) => errors.push(error));
      await page.setViewport(viewport);
      await page.goto(url);
      await steps(page);
      assert.deepEqual(errors, []);
      await page.close();
    });

  suite(size, () => {
    check("hints are filtered by value, and names and titles rank first", async (page) => {
      assert.deepEqual(await filter(page, "destructive"), ["burn_book", "delete_book"]);
      assert.deepEqual(await filter(page, "not destructive"), ["add_shelf", "lend-book"]);
      assert.deepEqual(await filter(page, "shelf"), ["add_shelf", "größe", "delete_book", "search_books"]);
      assert.deepEqual(await filter(page, "read-only shelf"), ["größe", "search_books"]);
      assert.deepEqual(await filter(page, "assumed"), []);
      assert.deepEqual(await shown(page, "main > p"), ["No tool matches the filter."]);
    });

    check("a link to a hidden tool shows it, and Back brings the filter back", async (page) => {
      await filter(page, "not destructive");
      await page.evaluate(() => (location.hash = "größe"));
      await reaches(page, "größe");
      const [text, everything] = await state(page);
      assert.deepEqual([text, everything.length], ["", 45]);

      await page.evaluate(() => history.back());
      await boxHolds(page, "not destructive");
      assert.deepEqual(await state(page), ["not destructive", ["add_shelf", "lend-book"]]);
      await page.evaluate(() => history.forward());
      await reaches(page, "größe");
      assert.deepEqual(await state(page), ["", everything]);
    });

    check("the box and the list agree after a reload, and after another page", async (page) => {
      await filter(page, "lend");
      await page.reload();
      assert.deepEqual(await state(page), ["lend", ["lend-book"]]);
      await page.goto("about:blank");
      await page.goBack();
      assert.deepEqual(await state(page), ["lend", ["lend-book"]]);
    });

    check("an argument has an address, and its table leads back to it", async (page) => {
      await page.goto("about:blank");
      await page.goto(`${url}#lend-book:in.reader`);
      await reaches(page, "lend-book:in.reader");
      await follow(page, ":target .kind a");
      await reaches(page, "lend-book:in/reader");
      assert.deepEqual(await shown(page, ":target .users"), ["In the arguments of lend-book, used by reader"]);
      await follow(page, ":target .users a:last-child");
      await reaches(page, "lend-book:in.reader");
    });

    check("the index leads to a tool and marks it", async (page) => {
      if (size === "narrow") await page.tap("search button");
      await page.click("nav a[href='#search_books']");
      await reaches(page, "search_books");
      await page.waitForFunction(() => document.querySelector("[aria-current]").textContent === "search_books");
    });

    check("the filter and an example are in reach from far down the page", async (page) => {
      await follow(page, "nav a[href='#search_books']");
      await reaches(page, "search_books");
      assert.ok(await (await page.$("input")).isIntersectingViewport());
      await page.keyboard.press("/");
      await page.keyboard.type("lend");
      await page.keyboard.press("Enter");
      await reaches(page, "lend-book");

      await page.focus("#lend-book .copy");
      await (size === "narrow" ? page.tap("#lend-book .copy") : page.keyboard.press("Enter"));
      await page.waitForFunction(() => document.querySelector("#lend-book .copy").textContent === "Copied");
      assert.equal(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).name, "lend-book");
    });

    check("nothing overflows, and the index breaks names only between words", async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      if (size === "narrow") await page.tap("search button");
      const lines = await page.$eval("nav a[href^='#list_every']", (link) =>
        [...link.childNodes].filter((node) => node.data).map((word) => {
          const range = new Range();
          range.selectNodeContents(word);
          return [...range.getClientRects()].map((box) => box.top);
        }));
      assert.ok(lines.every((tops) => tops.length === 1) && new Set(lines.flat()).size > 1, `${lines}`);
    });
  });
}
