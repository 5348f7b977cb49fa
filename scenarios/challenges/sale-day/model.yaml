description:
  en: Eight buckets, each with a region, share the one item. A reader asks each for its newest ten.
  zh: 八个桶各占一个 Region，共同分担同一件商品。读取时从每个桶各取最新的十条。
setup: |
  create 'bids', 'cf', {SPLITS => (1..7).map(&:to_s)}
workloads.sale.key: "{bid % 8}_{item}_{invert(bid)}"
