description:
  en: A hash of the city spreads cities, but the largest city alone is more than a region should hold.
  zh: 对城市取哈希能打散城市，但光是最大的那个城市，就超过了一个 Region 应有的大小。
setup: |
  create 'shops', 'cf', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads.load.key: "{hex(crc32(city), 2)}_{city}_{shop}"
