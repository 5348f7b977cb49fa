#include "gui/frame/file_sheet.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "gui/frame/parts.h"
#include "gui/toolkit/controls.h"
#include "lab/scenario/saving.h"

namespace regionlab::gui {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSheet = "file-sheet";
constexpr std::string_view kPathField = "path";
constexpr float kFileRowHeight = 26;

struct Wording {
  Phrase title, advice, verb;
  std::vector<std::string_view> endings;  // the first is added to a name without any
};

const Wording& wording_for(Errand errand) {
  static const Wording kByErrand[] = {
      {{"Open a file", "打开文件"},
       {"A scenario (.yaml), a recording (.db) or a lesson (.md). Dropping one on the window opens it too.",
        "场景（.yaml）、录制文件（.db）或课程（.md）。也可以直接把文件拖入窗口。"},
       {"Open", "打开"},
       {".yaml", ".yml", ".db", ".md"}},
      {{"Save as a scenario", "保存为场景"},
       {"It holds this branch, with all that you typed, clicked and edited. The file replays exactly.",
        "保存当前分支，包括你的全部输入、点击和修改。该文件可以精确重放。"},
       {"Save", "保存"},
       {".yaml", ".yml"}},
      {{"Export a picture", "导出图片"},
       {"The view alone, as it is now, sharp enough for a slide.", "只导出当前视图，清晰度适合用于幻灯片。"},
       {"Export", "导出"},
       {".png"}},
  };
  return kByErrand[static_cast<std::size_t>(errand)];
}

std::string suggested_name(Errand errand, const Workspace& workspace) {
  const std::string stem = fs::path(workspace.choice().source).stem().string();
  if (errand == Errand::save) return (stem.starts_with("my-") ? "" : "my-") + stem + ".yaml";
  if (errand == Errand::open) return {};
  return fmt::format("{}-{}-{}ms.png", stem, workspace.view, workspace.run().now().millis());
}

}  // namespace

void FileSheet::open(Ui& ui, Errand errand, const Workspace& workspace) {
  errand_ = errand;
  name_ = suggested_name(errand, workspace);
  enter(folder_);
  refuse(ui, {});
}

void FileSheet::refuse(Ui& ui, Text why) {
  refusal_ = std::move(why);
  ui.open_sheet(kSheet);
  ui.focus(kPathField);
}

bool FileSheet::is_open(const Ui& ui) const { return ui.is_open(kSheet); }

void FileSheet::enter(const fs::path& folder) {
  std::error_code gone;
  folder_ = fs::weakly_canonical(folder, gone);
  entries_ = list_folder(folder_, wording_for(errand_).endings);
  is_new_listing_ = true;
}

fs::path FileSheet::chosen() const {
  fs::path path = typed_path(folder_, name_);
  std::error_code none;
  const std::vector<std::string_view>& endings = wording_for(errand_).endings;
  if (errand_ != Errand::open && !fs::is_directory(path, none) &&
      !std::ranges::contains(endings, to_lower(path.extension().string()))) {
    path += endings.front();
  }
  return path;
}

std::optional<std::string> FileSheet::draw(Ui& ui) {
  const std::optional<Rect> sheet = ui.begin_sheet(kSheet, 680, 520);
  if (!sheet) return std::nullopt;
  const Palette& colors = ui.colors();
  const Wording& wording = wording_for(errand_);
  Rect area = sheet->inset(24, 20);
  ui.write(area.cut_top(28, 2), wording.title, kHeading, colors.text);
  area.cut_top(ui.paragraph(area, wording.advice, kProse, colors.muted), 12);

  Rect buttons = area.cut_bottom(34, 10);
  const Rect remark = area.cut_bottom(38, 6);
  const std::string before = name_;
  bool confirmed = boxed_field(ui, kPathField, area.cut_bottom(34, 10), name_,
                               {Phrase{"A name in this folder, or any path", "此目录中的文件名，或任意路径"}, kCode});
  if (name_ != before) refusal_ = {};
  confirmed = draw_entries(ui, area) || confirmed;

  const fs::path path = chosen();
  std::error_code none;
  const bool replaces = errand_ != Errand::open && fs::is_regular_file(path, none);
  if (!refusal_.empty()) {
    ui.name("refusal", remark);
    ui.write_clamped(remark, refusal_, kProse, colors.danger);
  } else if (replaces) {
    ui.write_clamped(remark, text("{} exists already.", "{} 已存在。", path.string()), kProse, colors.warning);
  } else if (errand_ == Errand::save && !name_.empty()) {
    ui.write_clamped(remark, "hbase> " + save_line_for(path.string()), kSmallCode, colors.muted);
  }
  const Button verb{
      .label = replaces ? Phrase{"Replace", "替换"} : wording.verb, .enabled = !trim(name_).empty(), .primary = true};
  confirmed = (last_button(ui, "confirm", buttons, verb) || confirmed) && verb.enabled;
  if (last_button(ui, "close-sheet", buttons, {.label = Phrase{"Cancel", "取消"}})) ui.close_sheet();

  if (confirmed && fs::is_directory(path, none)) {
    enter(path);
    name_.clear();
    ui.stop_typing();
    ui.focus(kPathField);
    confirmed = false;
  }
  if (confirmed) ui.close_sheet();
  ui.end_sheet();
  return confirmed ? std::optional(path.string()) : std::nullopt;
}

// True if a file was clicked twice.
bool FileSheet::draw_entries(Ui& ui, const Rect& area) {
  const Palette& colors = ui.colors();
  ui.fill(area, colors.well, kControlRadius);
  ui.outline(area, colors.line, kControlRadius);
  Rect inside = area.inset(4);
  ui.write(inside.cut_top(28).inset(8, 0), folder_.string(), kSmallCode, colors.muted);
  const VisibleRows visible = ui.begin_list("entries", inside, entries_.size(), kFileRowHeight,
                                            std::exchange(is_new_listing_, false) ? std::optional(0UZ) : std::nullopt);
  std::optional<FolderEntry> picked;
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    const FolderEntry& entry = entries_[index];
    const Touch touch = ui.touch("entry/" + entry.name, visible.row(index));
    if (touch.clicked) picked = entry;
    draw_line_background(ui, visible.row(index), entry.name == name_, touch.hovered);
    Rect row = visible.row(index).inset(8, 0);
    draw_icon(ui, entry.is_folder ? Icon::folder : Icon::dot, row.cut_left(16, 8).center(), 14, colors.muted);
    ui.write(row, entry.name, kBody, colors.text);
  }
  ui.end_list();
  if (!picked) return false;
  if (!picked->is_folder) return std::exchange(name_, picked->name) == picked->name && errand_ == Errand::open;
  enter(folder_ / picked->name);
  return false;
}

}  // namespace regionlab::gui
