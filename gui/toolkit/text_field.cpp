// The part of Ui in which text is typed.
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {
namespace {

int on_field_key(ImGuiInputTextCallbackData* event) {
  auto& keys = *static_cast<FieldKeys*>(event->UserData);
  std::string typed(event->Buf, static_cast<std::size_t>(event->BufTextLen));
  if (event->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    keys.complete(typed);
  } else {
    keys.recall(typed, event->EventKey == ImGuiKey_UpArrow);
  }
  event->DeleteChars(0, event->BufTextLen);
  event->InsertChars(0, typed.c_str());
  return 0;
}

}  // namespace

bool Ui::text_field(std::string_view name, const Rect& area, std::string& text, const TextField& field) {
  name = scoped(name);
  const bool reached = add_control(name, area, is_in_front());
  // Tab only stops at a field that would keep it, and Enter goes in.
  if (reached && field.keys != nullptr) show_focus(area);
  if (to_focus_ == name || (reached && (field.keys == nullptr || take(Key::enter)))) {
    ImGui::ActivateItemByID(ImHashStr(name.data(), name.size()));
    ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_FromTabbing;
    to_focus_.clear();
    focus_.clear();
    keep_drawing();
  }
  ImGui::PushOverrideID(ImHashStr(name.data(), name.size()));
  ImGui::PushFont(face_of(field.font), pixel_size(field.font));
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding,
                       field.multiline ? 0 : std::floor((pixels(area.height) - pixel_size(field.font)) / 2));
  ImGui::SetCursorScreenPos(whole_pixels(area.origin()));
  ImGui::SetNextItemWidth(pixels(area.width));
  ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue;
  if (field.keys != nullptr) {
    flags |= ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory |
             ImGuiInputTextFlags_EscapeClearsAll;
  }
  if (field.multiline && text.empty()) paragraph(area, field.hint, field.font, colors().faint);
  // Escape leaves a field, and unlike ImGui's it keeps what was typed.
  if (field.keys == nullptr && ImGui::GetActiveID() == ImGui::GetID("") && ImGui::IsKeyPressed(ImGuiKey_Escape))
    stop_typing();
  const std::string hint(field.hint.phrase.in(language()));
  const bool entered = field.multiline
                           ? ImGui::InputTextMultiline("", &text, pixels({area.width, area.height}),
                                                       flags | ImGuiInputTextFlags_WordWrap)
                           : ImGui::InputTextWithHint("", hint.c_str(), &text, flags, on_field_key, field.keys);
  if (ImGui::IsItemActive()) {
    typing_in_ = name;
    field_keeps_tab_ = field.keys != nullptr;
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::PopID();
  return entered;
}

void Ui::stop_typing() { ImGui::ClearActiveID(); }

// While a field has the keys, ImGui works on a copy of its text.
void Ui::reload_field() const {
  if (ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetActiveID())) state->ReloadUserBufAndMoveToEnd();
}

void Ui::copy_to_clipboard(const std::string& text) const { ImGui::SetClipboardText(text.c_str()); }

std::string Ui::pasted_text() const {
  const char* text = is_pressed({Key{'V'}, Held::ctrl}) ? ImGui::GetClipboardText() : nullptr;
  return text != nullptr ? text : "";
}

}  // namespace regionlab::gui
