// Makes a scenario's document, and turns it into YAML.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "lab/scenario/document.h"

namespace regionlab {

std::string to_yaml(const Node& document);

Node scalar(std::string key, std::string value);
Node scalar(std::string key, std::int64_t value);
Node scalar(std::string key, Duration value);
Node quoted_scalar(std::string key, std::string value);
Node map_of(std::string key, std::vector<Node> items);
Node list_of(std::string key, std::vector<Node> items);
Node* member(Node& map, std::string_view key);
void remove_members(Node& map, std::initializer_list<std::string_view> keys);

// "1.25s", with as many digits as it takes.
std::string seconds_text(Duration duration);

}  // namespace regionlab
