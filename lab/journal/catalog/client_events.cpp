#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kEvents[] = {
    {"client_retrying",
     Topic::client,
     step,
     {"{node} meets {exception} on attempt {attempt} at {target}, and sleeps {sleep} before the next ({so_far} so far)",
      "{node} 第 {attempt} 次访问 {target} 时遇到 {exception}，等待 {sleep} 后重试（累计 {so_far} 次）"}},
    {"client_gave_up",
     Topic::client,
     headline,
     {"{node} gives up on {target} after {attempts|attempt} in {elapsed}: {exception}, caused by {last} ({so_far} so "
      "far)",
      "{node} 在 {elapsed} 内尝试 {attempts} 次后放弃访问 {target}：{exception}，起因是 {last}（累计 {so_far} 次）"}},
};

}  // namespace

CatalogPart client_events() { return {kEvents, {}}; }

}  // namespace regionlab
