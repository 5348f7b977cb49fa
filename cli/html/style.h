// The reports' style sheet. Its colours are the window's.
#pragma once

#include <string_view>

namespace regionlab::cli::html {

inline constexpr std::string_view kStyle = R"css(
:root {
  color-scheme: light dark;
  --page: light-dark(#f3f5f9, #0e1218); --panel: light-dark(#fff, #171c25); --well: light-dark(#f3f5f9, #11151c);
  --line: light-dark(#dde2eb, #2b3342); --text: light-dark(#171d29, #e9edf4); --muted: light-dark(#5b6679, #9aa5b7);
  --accent: light-dark(#574bdb, #948fff); --good: light-dark(#12804a, #5bd996); --warn: light-dark(#a35f00, #f5b54e);
  --bad: light-dark(#cc2b36, #ff7575);
}
@media screen { :root:has(#light:checked) { color-scheme: light } :root:has(#dark:checked) { color-scheme: dark } }
:root:has(#en:checked) .zh, :root:has(#zh:checked) .en { display: none }
.c0 { color: light-dark(#3479e3, #6ea8ff) } .c1 { color: light-dark(#9d4bd1, #d395f5) }
.c2 { color: light-dark(#109c85, #4ccbb3) } .c3 { color: light-dark(#d1487e, #f59fbf) }
.c4 { color: light-dark(#788f0c, #c3d666) } .c5 { color: light-dark(#c47400, #f0b04c) }
.good { color: var(--good) } .bad { color: var(--bad) } .warn { color: var(--warn) } .muted { color: var(--muted) }
.accent { color: var(--accent) }

* { box-sizing: border-box }
body {
  margin: 0; background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 15px/1.55 Inter, system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
}
code, pre, .key { font-family: "Source Code Pro", ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
code, pre { font-size: .87em }
nav, main { max-width: 1080px; margin: auto; padding: 0 24px }
main { padding-bottom: 56px }
nav { display: flex; flex-wrap: wrap; gap: 10px; align-items: center; padding-top: 18px }
nav b { margin-right: auto; color: var(--accent); font-size: 17px }
.choices { display: flex; padding: 2px; border: 1px solid var(--line); border-radius: 9px; font-size: 13px }
.choices label { padding: 2px 10px; border-radius: 6px; color: var(--muted); cursor: pointer }
.choices label:has(:checked) { background: var(--panel); color: var(--text); box-shadow: 0 0 0 1px var(--line) }
.choices label:has(:focus-visible) { outline: 2px solid var(--accent) }
.choices input { position: absolute; opacity: 0 }

h1 { margin: 26px 0 6px; font-size: 28px; line-height: 1.25; letter-spacing: -.01em }
h2 { margin: 30px 0 10px; font-size: 17px }
h3 { margin: 0; font-size: 15px }
p { margin: 4px 0 }
.lead { max-width: 78ch; font-size: 16px }
.facts { color: var(--muted); font-size: 13px }
.badge {
  padding: 2px 10px; border-radius: 99px; font-size: 13px; font-weight: 650; white-space: nowrap; letter-spacing: 0;
  background: color-mix(in srgb, currentColor 14%, transparent);
}
h1 .badge { margin-left: 12px; font-size: 15px; vertical-align: 5px }
.card, .tiles > div, figure, details.run {
  background: var(--panel); border: 1px solid var(--line); border-radius: 12px;
}
.card, figure { margin: 10px 0; padding: 14px 18px }
.card.finding { border-left: 4px solid var(--warn) }
.card.failure { margin-top: 18px; border-left: 4px solid var(--bad) }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(158px, 1fr)); gap: 10px; margin-top: 20px }
.tiles > div { padding: 10px 14px; color: var(--muted); font-size: 12.5px; line-height: 1.35 }
.tiles b { display: block; color: var(--text); font-size: 21px; font-weight: 620; font-variant-numeric: tabular-nums }
pre { margin: 8px 0 0; padding: 9px 12px; border-radius: 8px; background: var(--well); white-space: pre-wrap }
pre.command { user-select: all }

table { width: 100%; border-collapse: collapse; font-size: 14px }
td, th { padding: 6px 12px 6px 0; text-align: left; vertical-align: baseline }
tr + tr > * { border-top: 1px solid var(--line) }
.scrolls { overflow-x: auto }
.sign { width: 26px; font-weight: 700 }
.time { width: 92px; color: var(--muted) }
.time, .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.change { padding-right: 18px; font-size: 12.5px; white-space: nowrap }
.compared td { padding-block: 4px } .compared td:first-child { min-width: 200px }
.outcomes > * > tr > td:nth-child(2) { width: 46% }
.lines { white-space: pre-line }
.story td { padding-block: 3px; border: 0 }
.story pre { margin: 0 }
small { display: block; color: var(--muted); font-size: 12.5px; font-weight: 400 }

figcaption { display: flex; flex-wrap: wrap; gap: 2px 16px; align-items: baseline; font-size: 13px }
figcaption h3 { margin-right: auto }
figcaption i { display: inline-block; width: 14px; margin-right: 6px; border-top: 3px solid; vertical-align: 3px }
figcaption i.dashed { border-top-style: dotted }
figure > svg { display: block; width: 100%; height: auto; margin-top: 6px; overflow: visible }
svg text { fill: var(--muted); font-size: 12px }
svg text.key { font-size: 11px }
svg text.inked, svg .inked { fill: currentColor }
svg .grid { stroke: var(--line) }
svg .curve { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; stroke-linecap: round }
svg .curve.dashed { stroke-dasharray: 1 4 }
svg .moment { stroke: currentColor; stroke-dasharray: 3 3; opacity: .8 }
svg .outage { fill: var(--bad); opacity: .09 }
svg .border { stroke: #fff; opacity: .4 }
svg .offline { fill: #9aa5b7; opacity: .55 }

details.run { margin: 8px 0 }
details.run > summary { display: flex; gap: 12px; align-items: baseline; padding: 10px 16px; cursor: pointer }
details.run > summary::after { content: "▸"; color: var(--muted) }
details.run[open] > summary::after { content: "▾" }
details.run > summary .facts { margin-left: auto; text-align: right }
details.run > div { padding: 4px 16px 12px; border-radius: 0 0 12px 12px; background: var(--well) }

@media (max-width: 700px) { nav, main { padding-inline: 12px } figure { overflow-x: auto } figure > svg { min-width: 640px } }
@media print {
  :root { color-scheme: light; --page: #fff; print-color-adjust: exact }
  body { font-size: 12px } table { font-size: 11px }
  .choices { display: none }
  figure, tr, .finding, .failure, .tiles > div { break-inside: avoid }
  h2 { break-after: avoid }
}
)css";

}  // namespace regionlab::cli::html
