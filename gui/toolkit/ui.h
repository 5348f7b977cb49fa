// The controls, on top of Dear ImGui's input handling, popups, scrolling and text editing.
//
// Every control has a name, such as "play" or "rs2", that is unique in the window. Where controls overlap, the one that
// asks first gets the mouse.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gui/toolkit/canvas.h"
#include "gui/toolkit/icons.h"

namespace regionlab::gui {

inline constexpr float kPanelRadius = 10;
inline constexpr float kControlRadius = 7;

struct Touch {
  bool hovered = false;
  bool rested = false;  // for long enough to want a tooltip
  bool held = false;
  bool dragged = false;
  bool clicked = false;
  bool right_clicked = false;
};

struct Button {
  Words label;
  std::optional<Icon> icon;  // after the label
  Words hint;
  bool selected = false;
  bool quiet = false;  // no background until it is hovered
  bool enabled = true;
};

struct MenuItem {
  Text label;
  Text detail;  // under the label; for a disabled item, why
  std::string code;
  bool enabled = true;
  bool selected = false;
};

// What a key in a text field does to its text.
class FieldKeys {
 public:
  virtual void complete(std::string& text) = 0;
  virtual void recall(std::string& text, bool older) = 0;

 protected:
  ~FieldKeys() = default;
};

struct TextField {
  Words hint;
  Font font = kBody;
  FieldKeys* keys = nullptr;
};

// The rows of a list that are in sight.
struct VisibleRows {
  std::size_t first = 0, end = 0;
  Rect top_row;

  Rect row(std::size_t index) const {
    return {top_row.x, top_row.y + top_row.height * real(index - first), top_row.width, top_row.height};
  }
};

class Ui : public Canvas {
 public:
  // Returns the whole window.
  Rect begin_frame(const Look& look);
  void end_frame();

  // Something on screen is still moving, so another frame must follow.
  void keep_drawing() { moving_ = true; }
  bool is_moving() const { return moving_; }
  float frame_seconds() const;
  Point mouse() const;
  // Where a control was in the latest frame.
  std::optional<Rect> find(std::string_view name) const;

  Touch touch(std::string_view name, const Rect& area);
  void tooltip(const Touch& touch, Words title, Words body = {});
  // Explains a part of the picture that cannot be clicked, even on top of one that can.
  void explain(const Rect& area, Words title, Words body);

  void panel(const Rect& area) const { fill(area, colors().panel, kPanelRadius); }
  float width_of(const Button& button) const;
  using Canvas::width_of;
  bool button(std::string_view name, const Rect& area, const Button& button);
  // True when Enter is pressed.
  bool text_field(std::string_view name, const Rect& area, std::string& text, const TextField& field);
  void focus(std::string_view field) { to_focus_ = field; }
  bool is_typing_in(std::string_view field) const { return typing_in_ == field; }
  // A text field or a menu is taking the keys.
  bool has_keyboard() const { return has_keyboard_; }

  // A menu stays open by itself, but must be drawn in every frame while it is. Its items are named "NAME/0" and so on.
  void open_menu(std::string_view name, Point at);
  bool is_open(std::string_view name) const;
  std::optional<std::size_t> menu(std::string_view name, std::span<const MenuItem> items);
  // Opens with open_menu(), in the middle of the window. Call end_sheet() if this returns an area.
  std::optional<Rect> begin_sheet(std::string_view name, float width, float height);
  void end_sheet();

  // Returns the area for the content, which may be of any height.
  Rect begin_scrolling(std::string_view name, const Rect& area);
  void end_scrolling(float content_bottom);
  // With `reveal`, it scrolls so that the rows before that one end at the bottom. Call end_list() after drawing the
  // rows.
  VisibleRows begin_list(std::string_view name, const Rect& area, std::size_t rows, float row_height,
                         std::optional<std::size_t> reveal);
  void end_list();

 private:
  void apply_style() const;
  void reserve(const Rect& area) const;
  Rect begin_floating(float width, float height) const;
  float height_of(const MenuItem& item, float width) const;
  void draw_item(Rect area, const MenuItem& item) const;
  void show_tooltip(Words title, Words body);

  std::vector<std::pair<std::uint64_t, Rect>> controls_;  // by the hash of the name
  Point menu_origin_;
  std::size_t menu_cursor_ = 0;  // counts from 1; 0 is no item
  Point resting_at_;
  double resting_since_ = 0;
  std::string to_focus_, typing_in_;
  bool has_keyboard_ = false;
  bool has_tooltip_ = false;
  bool moving_ = false;
};

}  // namespace regionlab::gui
