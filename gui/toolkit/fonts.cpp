#include "gui/toolkit/fonts.h"

#include <imgui.h>

#include <filesystem>
#include <fstream>

#include "base/errors.h"
#include "base/installation.h"
#include "platform/platform.h"

namespace regionlab::gui {
namespace {

constexpr unsigned kRegularWeight = 42;
constexpr unsigned kBoldWeight = 68;
constexpr float kReferenceSize = 20;
constexpr float kDigitWidth = 10.9F;  // at the reference size

std::string font_path(const std::string& name) {
  if (const std::string chosen = platform::environment_variable("REGIONLAB_FONTS"); !chosen.empty()) {
    const std::filesystem::path path = std::filesystem::path(chosen) / name;
    if (std::error_code absent; is_regular_file(path, absent)) return path.string();
    throw InputError(text("The font {} is missing. Unset REGIONLAB_FONTS, or put the font there.",
                          "缺少字体 {}。请取消环境变量 REGIONLAB_FONTS，或把字体放到该目录。", path.string()));
  }
  if (auto path = find_installed("fonts/" + name)) return *std::move(path);
  throw InputError(
      text("The font share/regionlab/fonts/{} is missing. regionlab-gui needs the folders that came with it: unpack or "
           "install it again, and to start it from elsewhere, make a link to it rather than a copy.",
           "缺少字体 share/regionlab/fonts/{}。regionlab-gui 离不开随附的目录：请重新解压或安装；"
           "如果想从别处启动，请创建链接（快捷方式），不要单独复制程序。",
           name));
}

ImFont* add_font(const std::string& name, const ImFontConfig& config = {}) {
  return ImGui::GetIO().Fonts->AddFontFromFileTTF(font_path(name).c_str(), kReferenceSize, &config);
}

ImFont* add_figures(const std::string& name) {
  static constexpr ImWchar kDigits[] = {'0', '9', 0};
  ImFontConfig letters;
  letters.GlyphExcludeRanges = kDigits;
  ImFont* font = add_font(name, letters);
  ImFontConfig digits;
  digits.MergeMode = true;
  digits.GlyphMinAdvanceX = digits.GlyphMaxAdvanceX = kDigitWidth;
  add_font(name, digits);
  return font;
}

}  // namespace

Fonts::Fonts() {
  const std::string path = font_path("NotoSansCJKsc-VF.ttf");
  chinese_.resize(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary).read(chinese_.data(), std::ssize(chinese_));

  const auto with_chinese = [this](ImFont* font, unsigned weight) {
    ImFontConfig config;
    config.MergeMode = true;
    config.FontDataOwnedByAtlas = false;
    config.FontLoader = emboldening_loader();
    config.FontLoaderFlags = weight;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(chinese_.data(), static_cast<int>(chinese_.size()), kReferenceSize,
                                               &config);
    return font;
  };
  faces_ = {with_chinese(add_font("Inter-Regular.ttf"), kRegularWeight),
            with_chinese(add_font("Inter-SemiBold.ttf"), kBoldWeight),
            with_chinese(add_figures("Inter-SemiBold.ttf"), kBoldWeight),
            with_chinese(add_font("SourceCodePro-Medium.ttf"), kRegularWeight)};
}

}  // namespace regionlab::gui
