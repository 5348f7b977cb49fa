description:
  en: A phone number ends in digits that vary, so its reverse spreads users. The click number is unique and grows with time, so inverted, it puts the newest first.
  zh: 手机号的尾数各不相同，反转之后就能打散用户。点击编号唯一且随时间递增，倒置之后最新的排在最前。
setup: |
  create 'history', 'cf', {SPLITS => (1..19).map { |n| '%02d' % (5 * n) }}
workloads.clicks.key: "{reverse(user)}{long(invert(click))}"
