description:
  en: The split points are every 200th key of the sorted file. Most fall inside a city, which a range can cross.
  zh: 把文件按行键排序，每 200 行取一个分区点。分区点大多落在某个城市内部，而扫描范围可以跨越 Region。
setup: |
  create 'shops', 'cf', {SPLITS => %w[beijing_68 chengdu_80 guangzhou_86 shanghai_30 shanghai_72 shenzhen_24 suzhou_40]}
workloads.load.key: "{city}_{shop}"
