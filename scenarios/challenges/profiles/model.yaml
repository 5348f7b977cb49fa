description:
  en: The key is the user alone, so a get can ask the Bloom filters. Only the sessions have a TTL.
  zh: 行键只含用户，Get 就能用上布隆过滤器。只给会话所在的列族设置 TTL。
setup: |
  create 'profiles', {NAME => 'base', BLOOMFILTER => 'ROW'}, {NAME => 'live', TTL => 15}, {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit'}
workloads.signups.key: "{hex(crc32(user), 4)}_{user}"
