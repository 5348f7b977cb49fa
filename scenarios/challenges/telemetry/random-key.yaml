description:
  en: A random key spreads writes perfectly, and no query can spell out any part of it.
  zh: 随机行键把写入打得很散，但查询拼不出它的任何一部分。
workloads.sensors.key: "{uuid()}"
