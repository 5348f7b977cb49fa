description:
  en: The index holds only the user, which is not enough to spell out the key, and its own keys only grow.
  zh: 索引表只存了用户，不足以拼出主表的行键，而且索引表自己的行键是递增的。
workloads.orders.key: "{reverse(user)}_{created}_{order}"
workloads.orders.also.0.key: "{order}"
workloads.orders.also.0.columns: {"i:user": "{user}"}
