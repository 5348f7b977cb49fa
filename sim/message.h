// An immutable value of any type. Copies share it, so a world full of messages in flight is cheap to copy.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

namespace regionlab {

namespace detail {

// Compilers end the name of this function with "Payload = some::Name]".
template <typename Payload>
consteval std::string_view unqualified_name() {
  std::string_view name = std::source_location::current().function_name();
  name.remove_prefix(name.find("Payload = "));
  name = name.substr(0, name.find_first_of(";]"));
  return name.substr(name.find_last_of(": ") + 1);
}

// Its address identifies the type.
template <typename Payload>
inline constexpr std::string_view kTypeName = unqualified_name<Payload>();

}  // namespace detail

class Message {
 public:
  Message() = default;

  template <typename Value, typename Payload = std::remove_cvref_t<Value>>
    requires(std::is_class_v<Payload> && !std::is_same_v<Payload, Message>)
  Message(Value&& value) : type_(&detail::kTypeName<Payload>) {
    if constexpr (kFitsInline<Payload>) {
      new (inline_.data()) Payload(value);
    } else {
      shared_ = std::make_shared<Payload>(std::forward<Value>(value));
    }
  }

  bool empty() const { return type_ == nullptr; }
  std::string_view type_name() const { return empty() ? "" : *type_; }

  // Null if the message is of another type.
  template <typename Payload>
  const Payload* as() const {
    if (type_ != &detail::kTypeName<Payload>) return nullptr;
    if constexpr (kFitsInline<Payload>) {
      return std::launder(reinterpret_cast<const Payload*>(inline_.data()));
    } else {
      return static_cast<const Payload*>(shared_.get());
    }
  }

  // Calls `handle` with the payload if it is of one of these types, and says whether it was. List common types first.
  template <typename... Payloads>
  bool visit(auto&& handle) const {
    return ((type_ == &detail::kTypeName<Payloads> && (handle(*as<Payloads>()), true)) || ...);
  }

 private:
  // Timers and acknowledgements are an id or two, and most of all messages: they need no allocation.
  static constexpr std::size_t kInlineSize = 16;
  template <typename Payload>
  static constexpr bool kFitsInline = std::is_trivially_copyable_v<Payload> && sizeof(Payload) <= kInlineSize;

  const std::string_view* type_ = nullptr;
  std::shared_ptr<const void> shared_;
  alignas(8) std::array<std::byte, kInlineSize> inline_{};
};

}  // namespace regionlab
