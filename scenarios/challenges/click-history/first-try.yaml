description:
  en: The user and the time to the second. All users start alike, and two clicks in one second share a key.
  zh: “用户 + 精确到秒的时间”。所有用户的开头都一样，同一秒内的两次点击还会共用一个行键。
workloads.clicks.key: "{user}_{date(time, 'yyyyMMddHHmmss')}"
