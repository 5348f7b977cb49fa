#include "gui/toolkit/fonts.h"

#include <imgui.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/errors.h"

namespace regionlab::gui {
namespace {

constexpr unsigned kRegularWeight = 42;
constexpr unsigned kBoldWeight = 68;
constexpr float kReferenceSize = 20;
constexpr float kDigitWidth = 10.9F;  // at the reference size

std::string font_path(std::string_view name) {
  const char* chosen = std::getenv("REGIONLAB_FONTS");
  const auto path = std::filesystem::path(chosen != nullptr ? chosen : REGIONLAB_FONT_DIRECTORY) / name;
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(
        text("The font {} is missing. Run ./run build, or set REGIONLAB_FONTS to the folder that holds it.",
             "缺少字体 {}。请运行 ./run build，或将 REGIONLAB_FONTS 设为该字体所在的目录。", path.string()));
  }
  return path.string();
}

ImFont* add_font(std::string_view name, const ImFontConfig& config = {}) {
  return ImGui::GetIO().Fonts->AddFontFromFileTTF(font_path(name).c_str(), kReferenceSize, &config);
}

ImFont* add_figures(std::string_view name) {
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
