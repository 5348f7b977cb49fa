// Small lessons, written to files as a teacher would.
#pragma once

#include <doctest/doctest.h>

#include "base/errors.h"
#include "lab/lesson/player.h"
#include "lab/lesson/rehearsal.h"
#include "lab/lesson/shelf.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::lesson {

inline constexpr std::string_view kLesson = R"(# Flushing

Where a row goes.

```yaml scenario
duration: 20s
cluster: {profile: classroom}
setup: create 't', 'f'
timeline: [{at: 10s, mark: ten}]
variants: {five: {cluster.servers: 5}}
```

## Write

The table has {{regions(t)}} region.

### Goal: Put a row

```hbase
put 't', 'a', 'f:c', 'v'
```

```yaml
expect: memstore_bytes(t) > 0
wrong: get 't', 'a'
```

### Hint

Use **put**.

## Flush

```yaml
note: {before: store_files(t)}
```

### Predict: How many files?

- [ ] None
  > There are {{store_files(t)}}.
- [x] One

### Result

```yaml
do: flush 't'
expect: store_files(t) == before + 1
```

It wrote {{flush_finished.size}}.
)";

inline constexpr std::string_view kTranslation = R"(# 刷写

一行数据的去向。

## 写入

这张表有 {{regions(t)}} 个 Region。

### 目标：写入一行

### 提示

请用
**put**。

## 刷写

### 预测：有几个文件？

- [ ] 没有
  > 有 {{store_files(t)}} 个。
- [x] 一个

### 结果

写出了
文件 {{flush_finished.size}}。
)";

inline std::string changed(std::string_view text, std::string_view from, std::string_view to) {
  REQUIRE(text.contains(from));
  return std::string(text).replace(text.find(from), from.size(), to);
}

struct Classroom : test::ScratchFolder {
  std::shared_ptr<const Lesson> load(std::string_view markdown) const { return load_lesson(write("own.md", markdown)); }

  // All that `lesson check` would say, with the folder left out.
  std::string faults_of(std::string_view markdown) const {
    std::vector<Text> faults;
    try {
      const auto lesson = load(markdown);
      faults = check_text(*lesson);
      faults.append_range(check_run(lesson, seeds_to_check(*lesson).front()));
    } catch (const InputError& error) {
      faults.push_back(error.message());
    }
    std::string all;
    for (const Text& fault : faults) all += fault.en + '\n';
    for (const std::string folder = file(""); all.contains(folder);) all.erase(all.find(folder), folder.size());
    return all;
  }
};

inline doctest::Contains says(const char* words) { return doctest::Contains(words); }
inline doctest::String said(const std::string& words) { return words.c_str(); }

}  // namespace regionlab::lesson
