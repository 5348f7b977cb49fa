// The controls, on top of Dear ImGui's input handling, popups, scrolling and text editing.
//
// Every control has a name, such as "play" or "rs2", that is unique in the window. Where controls overlap, the one that
// asks first gets the mouse. Tab reaches each of them (see focus.h), and Enter then clicks it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gui/toolkit/canvas.h"
#include "gui/toolkit/focus.h"
#include "gui/toolkit/icons.h"
#include "gui/toolkit/keys.h"

struct ImDrawList;

namespace regionlab::gui {

inline constexpr float kPanelRadius = 10;
inline constexpr float kControlRadius = 7;

struct Touch {
  bool hovered = false;
  bool rested = false;  // for long enough to want a tooltip
  bool held = false;
  bool dragged = false;
  bool clicked = false;  // also at the end of a drag that stayed inside
  bool right_clicked = false;
  bool double_clicked = false;
  bool released = false;  // in this frame, wherever the mouse is
  bool focused = false;   // Tab has reached it
  Point pressed_at;       // while it is held, and when it is released
};

struct Button {
  Words label;
  std::optional<Icon> icon;  // after the label
  Words hint;
  bool selected = false;
  bool quiet = false;  // no background until it is hovered
  bool enabled = true;
  bool primary = false;      // the one thing to do next
  std::optional<Icon> lead;  // before the label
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
  bool multiline = false;  // Enter then breaks the line, and Ctrl-Enter enters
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
  // A view is working something out in slices. Frames follow, and a screenshot waits.
  void keep_working() { moving_ = working_ = true; }
  bool is_working() const { return working_; }
  // Whether such a view may go on in this frame.
  bool has_time() const;
  float frame_seconds() const;
  Point mouse() const;
  bool is_mouse_down() const;
  // Where a control was in the latest frame.
  std::optional<Rect> find(std::string_view name) const { return focus_.find(scope_ + std::string(name)); }
  // Names a part of the picture for find(), without taking the mouse.
  void name(std::string_view name, const Rect& area) { add_control(scoped(name), area, false); }
  // Draws a ring around the control of that name in this frame, and scrolls to it when the name is new.
  void point_at(std::string_view name);
  // Goes before the name of each control, menu and list from now on, so that a panel can be drawn twice.
  void set_scope(std::string_view scope) { scope_ = scope; }
  // Turns of the wheel over the area, upwards. Nothing scrolls by them.
  float wheel(const Rect& area);
  // True if the key was pressed and nobody is typing. Whoever asks first gets it, and the frame's shortcuts ask last:
  // so take the arrows, Home, End, Enter, + and - only while a control of yours is focused.
  bool take(Key key);
  bool is_key_taken() const { return key_taken_; }
  // The text on which the mouse rests, if nothing has explained that place.
  const PointedText* unexplained_text() const { return pointed_ && !has_tooltip_ ? &*pointed_ : nullptr; }
  void copy_to_clipboard(const std::string& text) const;
  // Once a frame, after the panels: Tab, and the arrows among the focused control's kind.
  void move_focus();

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
  void focus(std::string_view field) { to_focus_ = scoped(field); }
  bool is_typing_in(std::string_view field) const { return typing_in_ == scope_ + std::string(field); }
  void stop_typing();
  // After text_field(): its text has been changed while the user is typing in it.
  void reload_field() const;
  // What is being pasted in this frame, if anything.
  std::string pasted_text() const;
  // A text field or a menu is taking the keys.
  bool has_keyboard() const { return has_keyboard_; }

  // A menu stays open by itself, but must be drawn in every frame while it is. Its items are named "NAME/0" and so on.
  void open_menu(std::string_view name, Point at);
  bool is_open(std::string_view name) const;
  // Any menu or sheet.
  bool has_popup() const;
  std::optional<std::size_t> menu(std::string_view name, std::span<const MenuItem> items);
  // A sheet stands in the middle of the window. Call end_sheet() if begin_sheet() returns an area.
  void open_sheet(std::string_view name) { open_menu(name, {}); }
  std::optional<Rect> begin_sheet(std::string_view name, float width, float height);
  void close_sheet();  // between those two
  void end_sheet();

  // Returns the area for the content, which may be of any height.
  Rect begin_scrolling(std::string_view name, const Rect& area);
  // Between those two: puts this height of the content at the top.
  void scroll_to(float offset) const;
  void end_scrolling(float content_bottom) { end_scrolling(content_bottom, colors().panel); }
  void end_scrolling(float content_bottom, Color behind);
  // With `reveal`, it scrolls so that the rows before that one end at the bottom. Call end_list() after drawing the
  // rows.
  VisibleRows begin_list(std::string_view name, const Rect& area, std::size_t rows, float row_height,
                         std::optional<std::size_t> reveal);
  void end_list();

 private:
  std::string_view scoped(std::string_view name);
  bool is_in_front() const;
  bool take_anywhere(Key key);
  void turn_pages();
  bool add_control(std::string_view name, const Rect& area, bool is_stop);
  void scroll_into_sight(const Rect& area) const;
  void draw_ring(ImDrawList& layer, const Rect& area, Color color, float thickness) const;
  void show_pointer(const Rect& area);
  void show_focus(const Rect& area);
  void apply_style() const;
  void reserve(const Rect& area) const;
  Rect begin_floating(float width, float height) const;
  float height_of(const MenuItem& item, float width) const;
  void draw_item(Rect area, const MenuItem& item) const;
  void show_tooltip(Words title, Words body);

  Focus focus_;
  bool focus_moved_ = false;
  std::string pointed_name_;
  int frames_to_reach_pointed_ = 0;
  ImDrawList* overlay_ = nullptr;  // above the panels, and under menus, sheets and tooltips
  std::string scope_, scoped_name_;
  double frame_began_ = 0;
  Point pressed_at_;
  Point menu_origin_;
  std::size_t menu_cursor_ = 0;  // counts from 1; 0 is no item
  Point resting_at_;
  double resting_since_ = 0;
  std::string to_focus_, typing_in_;
  bool has_keyboard_ = false, was_typing_ = false, field_keeps_tab_ = false, key_taken_ = false;
  bool has_tooltip_ = false;
  bool moving_ = false, working_ = false;
};

}  // namespace regionlab::gui
