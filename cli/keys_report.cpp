#include "cli/keys_report.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/ratio.h"
#include "base/strings.h"
#include "cli/layout.h"
#include "lab/keys/advice.h"
#include "lab/keys/emit.h"

namespace regionlab::cli {
namespace {

using keys::Design;
using keys::Study;

Ink ink_of(keys::Rating rating) {
  constexpr std::array kInks{Ink::green, Ink::yellow, Ink::red};
  return kInks[static_cast<std::size_t>(rating)];
}

Ink ink_of(const keys::ReadCost& read) {
  if (read.reads_most_of_table) return Ink::red;
  return read.plan.ranges > 1 || read.rows_read > 3 * read.rows_wanted ? Ink::yellow : Ink::plain;
}

std::string whole(double number) { return format_count(std::llround(number)); }

Text capitalized(Text words) {
  words.en.replace(0, 1, to_upper(words.en.substr(0, 1)));
  return words;
}

// A paragraph that hangs from a sign of one column.
std::string item(Ink ink, std::string_view sign, const Text& words, const Style& style) {
  return "  " + style.palette(ink, sign) + paragraph(words, Ink::plain, 4, style).substr(3);
}

std::string tell_design(const Design& design, const Study& study, const Style& style) {
  std::string told =
      fmt::format("\n{}  {}\n", style.palette(Ink::bold, fmt::format("{}  {}", design.letter, design.pattern)),
                  style(ink_of(design.rating), Text::of(wording_of(design.rating))));
  told += paragraph(text("such as {:.100}", "例如 {:.100}", keys::readable_key(design.example)), Ink::dim, 3, style);
  told += '\n' + heatmap_of(design, study, style) + '\n';
  for (const keys::Remark& remark : remarks_on(design, study)) {
    told += item(Ink::yellow, "▲", remark.evidence, style);
    told += paragraph(Text::verbatim("→ ") + remark.cure, Ink::dim, 4, style);
  }
  for (std::size_t nth = 0; nth < design.reads.size(); ++nth) {
    const Text words = text("{}? {}", "{}：{}", capitalized(keys::describe_query(study.queries[nth])),
                            explain(design.reads[nth].plan));
    told += item(ink_of(design.reads[nth]), "•", words, style);
  }
  const Phrase caption = design.spread_as_proposed.rating(study.yardstick) == keys::Rating::hot
                             ? Phrase{"These split points even out the sample's size, but not its load:",
                                      "下面的预分区能均分样本的数据量，却均分不了负载："}
                             : Phrase{"The most even split points:", "最均匀的预分区："};
  if (design.proposed.splits.empty()) return told;
  told += item(Ink::plain, "•", Text::of(caption), style);
  // One line, so that it can be pasted.
  return told + "    " + style.palette(Ink::bold, create_line(keys::kTable, design.proposed)) + '\n';
}

std::string tell_comparison(const Study& study, const Style& style) {
  std::vector<TableRow> rows;
  const auto add = [&](const Text& title, Ink ink, const auto& cell_of) {
    TableRow& row = rows.emplace_back(TableRow{{title.in(style.language), ink}});
    for (const Design& design : study.designs) {
      row.push_back(cell_of(design));
      row.back().to_the_right = true;
      row.back().gap = 3;
    }
  };
  const auto server_share = [&](double share) {
    const keys::Rating rating = study.yardstick.rate(share);
    return TableCell{format_fine_percent(share), rating == keys::Rating::even ? Ink::plain : ink_of(rating)};
  };
  add({}, Ink::plain, [](const Design& one) { return TableCell{{one.letter}, Ink::bold}; });
  add({"Hottest server, worst window", "最热的服务器（最差窗口）"}, Ink::plain,
      [&](const Design& one) { return server_share(one.spread.worst_window.server); });
  add({"Hottest server, a year on", "最热的服务器（一年之后）"}, Ink::plain, [&](const Design& one) {
    return one.spread.much_later ? server_share(one.spread.much_later->server) : TableCell{"-", Ink::dim};
  });
  if (std::ranges::none_of(study.designs, [](const Design& one) { return one.spread.much_later.has_value(); }))
    rows.pop_back();
  add({"Hottest region, worst window", "最热的 Region（最差窗口）"}, Ink::plain,
      [](const Design& one) { return TableCell{format_fine_percent(one.spread.worst_window.region)}; });
  add({"Largest region, whole sample", "最大的 Region（整个样本）"}, Ink::plain,
      [](const Design& one) { return TableCell{format_fine_percent(one.spread.whole_sample.region)}; });
  add({"Regions that get writes", "有写入的 Region"}, Ink::plain, [](const Design& one) {
    return TableCell{std::to_string(one.spread.overall.size() - one.spread.empty_regions)};
  });
  add({"Key bytes, mean (longest)", "行键字节数：平均（最长）"}, Ink::plain,
      [](const Design& one) { return TableCell{fmt::format("{:.1f} ({})", one.mean_bytes, one.longest)}; });
  add({"Collisions", "行键冲突"}, Ink::plain, [](const Design& one) {
    return TableCell{format_count(one.collisions), one.collisions > 0 ? Ink::red : Ink::plain};
  });
  for (std::size_t nth = 0; nth < study.queries.size(); ++nth) {
    add(capitalized(keys::describe_query(study.queries[nth])), Ink::plain, [&](const Design& one) {
      return TableCell{summarize(one.reads[nth].plan).in(style.language), ink_of(one.reads[nth])};
    });
    add(text("  rows read, for {} wanted", "  读取的行数（需要 {} 行）",
             whole(study.designs[0].reads[nth].rows_wanted)),
        Ink::dim, [&](const Design& one) { return TableCell{whole(one.reads[nth].rows_read), Ink::dim}; });
  }
  return heading({"In figures", "指标"}, style) + table_of(rows, style.palette);
}

}  // namespace

std::string keys_report(const Study& study, const std::optional<std::string>& emitted, const Style& style) {
  std::string told = style(Ink::bold, {"Sample", "样本"}) + '\n';
  for (const Text& premise : premises_of(study)) told += paragraph(premise, Ink::plain, 2, style);
  told += heatmap_legend(study, style);
  for (const Design& design : study.designs) told += tell_design(design, study, style);
  told += tell_comparison(study, style);
  if (emitted) {
    const std::string_view command = study.designs.size() > 1 ? "compare" : "run";
    told += '\n' +
            style(Ink::plain, text("Wrote {0}. To go on: regionlab {1} {0}", "已写入 {0}。下一步：regionlab {1} {0}",
                                   shell_path(*emitted), command)) +
            '\n';
  }
  told += heading({"Verdict", "结论"}, style);
  for (const Design& design : study.designs) {
    told += item(ink_of(design.rating), {&design.letter, 1}, summary_of(design, study), style);
  }
  return told + paragraph(verdict_of(study), Ink::bold, 2, style);
}

}  // namespace regionlab::cli
