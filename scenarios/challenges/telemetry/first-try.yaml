description:
  en: Hashing the whole record spreads writes, but also scatters each device's readings.
  zh: 对整条记录取哈希虽然打散了写入，却也打散了同一台设备的读数。
workloads.sensors.key: "{hex(crc32(device + time), 4)}_{device}_{time}"
