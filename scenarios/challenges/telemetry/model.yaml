description:
  en: A hash spreads devices, the time puts each one's newest first, and the encoding stores only how a key differs from the one before.
  zh: 哈希打散设备，倒置的时间让每台设备最新的读数排在最前，数据块编码则只存储相邻行键之间的差异。
setup: |
  create 'readings', {NAME => 'r', DATA_BLOCK_ENCODING => 'FAST_DIFF'}, {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads.sensors.key: "{hex(crc32(device), 2)}{device}{long(invert(time))}"
