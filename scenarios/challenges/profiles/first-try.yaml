description:
  en: One TTL for both families frees the disk, and takes the profiles with it.
  zh: 两个列族使用同一个 TTL，磁盘是腾出来了，画像也跟着过期了。
setup: |
  create 'profiles', {NAME => 'base', TTL => 15}, {NAME => 'live', TTL => 15}, {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}
workloads.signups.key: "{hex(crc32(user), 4)}_{user}"
