description:
  en: A hash of the item spreads items, but one item has one hash.
  zh: 对商品取哈希能打散不同的商品，但同一件商品只有一个哈希值。
workloads.sale.key: "{hex(md5(item), 4)}_{item}_{invert(time)}_{bid}"
