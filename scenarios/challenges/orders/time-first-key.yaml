description:
  en: New orders all go to one region, and a user's orders lie among everyone else's.
  zh: 新订单全部写入同一个 Region，而同一用户的订单散落在所有人的订单之间。
workloads.orders.key: "{created}_{user}_{order}"
