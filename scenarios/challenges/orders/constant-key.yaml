description:
  en: Every record gets the same key, so each replaces the one before.
  zh: 所有记录的行键都相同，后写的会覆盖先写的。
workloads.orders.key: "row"
