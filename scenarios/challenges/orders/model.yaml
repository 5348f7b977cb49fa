description:
  en: The reversed user spreads writes and keeps a user's orders together, newest first. The index holds the rest of that key.
  zh: 反转的用户 ID 既打散了写入，又让同一用户的订单相邻、从新到旧排列。索引表存有拼出这个行键所需的其余字段。
setup: |
  create 'orders', 'o', {NUMREGIONS => 8, SPLITALGO => 'DecimalStringSplit'}
  create 'order_index', 'i', {NUMREGIONS => 8, SPLITALGO => 'DecimalStringSplit'}
workloads.orders.key: "{reverse(user)}_{invert(created)}_{order}"
workloads.orders.also.0.key: "{reverse(order)}"
workloads.orders.also.0.columns: {"i:user": "{user}", "i:created": "{created}"}
