#include "engine/config/site_file.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <utility>

#include "base/bytes.h"
#include "base/strings.h"
#include "base/typed_text.h"
#include "base/units.h"
#include "engine/config/configure.h"
#include "engine/config/setting_table.h"

namespace regionlab {
namespace {

constexpr std::int64_t kLargestFile = kMegabyte;
constexpr std::int64_t kLongestSubstituted = 8 * kKilobyte;
constexpr int kMostSubstitutions = 20;  // as in Hadoop

struct Property {
  SiteEntry entry;
  std::size_t position = 0;
  bool is_final = false;
};

using Properties = std::map<std::string, Property, std::less<>>;

// Hadoop takes a field as a child element or as an attribute.
std::string field_of(pugi::xml_node property, const char* name) {
  std::string value = property.attribute(name).value();
  for (const pugi::xml_node part : property.child(name).children()) value += part.value();
  return std::string(trim(value));
}

std::optional<Text> misspelling_of(const char* field, pugi::xml_node property) {
  if (property.child(field)) return std::nullopt;
  for (const pugi::xml_node child : property.children()) {
    if (!near_miss(child.name(), std::array{std::string(field)})) continue;
    return text("Write <{0}> instead of <{1}>.", "<{1}> 应写作 <{0}>。", field, to_string_binary(child.name()));
  }
  return std::nullopt;
}

class SiteReader {
 public:
  // pugixml counts offsets in UTF-8. Passing over NULs makes ours agree for ASCII text saved as UTF-16.
  explicit SiteReader(std::string_view contents) : contents_(contents) {
    std::ptrdiff_t offset = 0;
    for (const char byte : contents) {
      if (byte != '\0') ++offset;
      if (byte == '\n') line_starts_.push_back(offset);
    }
  }

  std::expected<Properties, SiteError> read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(contents_.data(), contents_.size());
    if (parsed.status == pugi::status_no_document_element) {
      return std::unexpected(
          SiteError{1,
                    {"The file holds no XML. It needs a <configuration> with a <property> for each setting.",
                     "文件中没有 XML。它应包含 <configuration>，每个配置项写成一个 <property>。"}});
    }
    if (!parsed) {
      return std::unexpected(SiteError{line_at(parsed.offset),
                                       text("This is not well-formed XML ({}). Check that each tag is closed.",
                                            "XML 格式有误（{}），请检查标签是否都已闭合。", parsed.description())});
    }
    // In document order, into each <configuration> but into nothing else.
    for (pugi::xml_node node = document.first_child(); node;) {
      const bool is_configuration = std::string_view(node.name()) == "configuration";
      if (is_configuration && node.first_child()) {
        node = node.first_child();
        continue;
      }
      if (!is_configuration && node.type() == pugi::node_element) {
        if (auto error = add(node)) return std::unexpected(SiteError{line_at(node.offset_debug()), std::move(*error)});
      }
      while (node && !node.next_sibling()) node = node.parent();
      node = node.next_sibling();
    }
    return std::move(properties_);
  }

 private:
  std::int64_t line_at(std::ptrdiff_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() + 1;
  }

  // Returns what is wrong with the element, if anything.
  std::optional<Text> add(pugi::xml_node node) {
    const std::string_view tag = node.name();
    if (tag.ends_with("include")) {
      return Text{"Included files are not read. Paste their properties here.",
                  "不会读取被包含的文件，请把其中的 property 粘贴到这里。"};
    }
    if (tag != "property") {
      return text("Expected <property> inside <configuration>, not <{}>.",
                  "<configuration> 中应为 <property>，而不是 <{}>。", to_string_binary(tag));
    }
    if (!node.first_child() && !node.first_attribute()) return {};
    const std::string key(trim(with_ascii_forms(field_of(node, "name"))));
    // A property may lack a value, as some in hdfs-default.xml do, so a misspelt <value> would be lost unnoticed.
    for (const char* field : {"name", "value"}) {
      if (auto error = misspelling_of(field, node)) return error;
    }
    if (key.empty()) return Text{"This <property> has no <name>.", "这个 <property> 缺少 <name>。"};
    if (node.child("name").next_sibling("name") || node.child("property")) {
      return Text{"This <property> holds several. Give each name a <property> of its own.",
                  "这个 <property> 里有多个配置项，请为每一项单独写一个 <property>。"};
    }
    if (!node.child("value") && !trim(with_ascii_forms(node.child_value())).empty()) {
      return Text{"The value of this <property> needs <value> and </value> around it.",
                  "这个 <property> 的值必须写在 <value> 和 </value> 之间。"};
    }
    const pugi::xml_node place = node.child("name") ? node.child("name") : node;
    Property property{
        {key, field_of(node, "value"), line_at(place.offset_debug())}, count_++, field_of(node, "final") == "true"};
    if (!property.entry.value.empty() && !properties_[key].is_final) properties_[key] = std::move(property);
    return {};
  }

  std::string_view contents_;
  std::vector<std::ptrdiff_t> line_starts_;  // of the second line onwards
  Properties properties_;
  std::size_t count_ = 0;
};

std::optional<std::string_view> value_of_variable(std::string_view name, const Properties& properties) {
  if (const auto found = properties.find(name); found != properties.end()) return found->second.entry.value;
  for (const SettingInfo& setting : setting_table()) {
    if (setting.key == name) return setting.production;
  }
  // ${env.NAME:-fallback} and ${env.NAME-fallback}
  if (name.starts_with("env.") && name.contains('-')) return name.substr(name.find('-') + 1);
  return {};
}

// Replaces the first innermost variable until none is left, or one is unknown. Nothing if that does not end.
std::optional<std::string> substituted(std::string value, const Properties& properties) {
  for (int done = 0;; ++done) {
    const std::size_t end = value.find('}', value.find("${"));
    if (end == std::string::npos) return value;
    const std::size_t start = value.rfind("${", end);
    const auto replacement = value_of_variable(std::string_view(value).substr(start + 2, end - start - 2), properties);
    if (!replacement) return value;
    if (done == kMostSubstitutions || std::ssize(value) + std::ssize(*replacement) > kLongestSubstituted) return {};
    value.replace(start, end - start + 1, std::string(*replacement));
  }
}

}  // namespace

std::expected<std::vector<SiteEntry>, SiteError> parse_site_file(std::string_view contents) {
  if (std::ssize(contents) > kLargestFile) {
    return std::unexpected(
        SiteError{1, text("The file is larger than {}.", "文件超过了 {}。", format_size(kLargestFile))});
  }
  const auto properties = SiteReader(contents).read();
  if (!properties) return std::unexpected(properties.error());

  std::map<std::size_t, SiteEntry> in_order;
  for (const auto& [key, property] : *properties) {
    if (current_key(key) == key || !properties->contains(current_key(key)))
      in_order[property.position] = property.entry;
  }
  std::vector<SiteEntry> entries;
  for (const auto& [position, entry] : in_order) {
    auto value = substituted(entry.value, *properties);
    if (!value) {
      return std::unexpected(SiteError{
          entry.line,
          text("The value of {} needs more than {} substitutions, or grows past {}. Does a ${{...}} refer to itself?",
               "{} 的值需要替换超过 {} 次，或长度超过 {}。是否有 ${{...}} 引用了自身？", to_string_binary(entry.key),
               kMostSubstitutions, format_size(kLongestSubstituted))});
    }
    entries.push_back({entry.key, std::move(*value), entry.line});
  }
  return entries;
}

}  // namespace regionlab
