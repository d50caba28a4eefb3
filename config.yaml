# Every setting of railpool, with its default. Delete any that you do not change.
# The environment wins over this file: sale.days is RAILPOOL_SALE_DAYS, and a list is written a,b,c.
# A length of time needs its unit (90s, 45m, 48h). Money is in the currency's minor unit.

listen: 127.0.0.1:8080  # plain HTTP; put a TLS proxy in front (docs/operations.md)
public_url: ""          # as passengers and gateways reach it, such as https://tickets.example.com
trusted_proxies: []     # addresses or CIDR ranges whose X-Forwarded-For is believed
data_dir: data          # the built-in MongoDB's files
timezone: Asia/Shanghai # of dates, times and the rollover schedule
clock: ""               # for a rehearsal: the RFC 3339 time at which each process's clock starts; only for databases first made with one
search_only: false      # answer searches alone, with no access to orders or tickets

mongo:
  uri: ""          # a MongoDB 8.0 replica set or sharded cluster; empty runs the built-in one
  prefix: railpool # databases are PREFIX_seatpool, PREFIX_orderpool and so on

peers:
  nodes: [] # every selling node's host:port for the others, the same list on each; not the port of listen
  self: ""  # this node's entry in that list, on which it listens

metrics:
  listen: "" # a private host:port for /metrics and /debug/pprof/; empty for none

log:
  level: info  # debug, info, warn or error
  format: text # or json

# Requests a second, on each node. Ten seconds' worth may come at once.
rate_limit:
  enabled: true
  address: 300 # from one address, without credentials
  account: 10  # from one passenger
  key: 1000    # from one key of any role but kiosk
  kiosk: 5     # from one kiosk key
  sign_up: 1   # registrations and password resets from one address; 30 minutes' worth may come at once

sale:
  days: 15           # boarding dates on sale, today included
  opens: "08:00"     # when the newest date opens at a station with no sale_time
  cutoff_online: 30m # sales end this long before departure
  cutoff_window: 5m  # the same at a window
  channel_opens:     # when a channel gets the newest date, if later than the station's time
    web: "00:00"
    window: "00:00"
    phone: "00:00"
    agency: "00:00"

order:
  hold: 45m          # time to pay
  grace: 10m         # how far a hold may run past the cut-off
  tickets: 9         # in one order; at most 9
  real_name: true    # one person's journeys may not overlap
  one_unpaid: true   # an account has one unpaid order at a time
  cancellations: 3   # cancelled or expired orders in a day that block an account until midnight; 0 for no limit
  agency_seats: 1000 # that one agency may hold unpaid; 0 for no limit

  # These keep strangers from hoarding places and from learning who travels. 0 is no limit.
  # The two by address are also off while rate_limit.enabled is false.
  address_share: 10   # percent of a run's class that accounts which have never paid may hold from one address
  clashes: 5          # with other buyers' tickets, that one account may meet in a day
  address_clashes: 10 # the same in an hour from one address, after which only accounts that have paid can order there

fare:
  step: auto    # concessions and fees are rounded to this; auto is the timetable's fare_step
  child: 50     # percent of the adult fare
  student: 75   # the same
  veteran: 50   # the same, for a disabled veteran
  child_age: 6  # a younger child may ride free on a lap
  adult_age: 14 # the full fare starts at this age
  alone_age: 6  # a younger child travels only with an adult, at any fare
  # Each of these is added to China's five fare types, or replaces the one of its name. docs/fares.md has their keys.
  #   - {name: senior, label: {zh: 长者, en: Senior}, percent: 70, from_age: 65, automatic: true, proof: true}
  #   - {name: veteran, off: true}
  types: []

# The documents that passengers can travel on, the most usual first. Empty means China's five.
#   - {name: national_id, label: National ID, form: "[0-9]{7,8}"}
#   - {name: passport}
documents: []

# How the railway presents itself on its pages, tickets, receipts and mail.
railway:
  name: ""
  logo: ""      # a .png, .jpg or .svg file of up to 256 KiB
  colour: ""    # such as "#0b5cad"
  contact: ""   # such as a phone number
  terms: ""     # up to 500 characters
  terms_url: ""

group:
  tickets: 100 # in one order of a window or an agency; at most 100
  hold: 48h    # time to pay
  names: 24h   # before departure; tickets that name nobody by then are refunded

accessible:
  release: 1h # before a ride leaves, from when anyone can have a wheelchair or companion place

refund:
  fees: 192h:0 48h:5 24h:10 0h:20 # least time left before departure : percent of the fare
  minimum: auto                   # the least fee, unless there is none; auto is 200 in CNY, and otherwise 0
  void: 30m                       # how long a window may undo its own sale with no fee

change:
  fees: 48h:0 24h:5 0h:15 # for a later date, written as refund.fees is
  departed_fee: 40        # percent, after departure
  destination: 48h        # notice needed for a new destination
  refund_floor: 5         # the least refund fee, in percent, after a late change

replan:
  delay: 30m # from which a late ticket can be refunded in full or changed for nothing
  undo: 15m  # such a right outlasts its cause once it has stood for this long

waitlist:
  requests: 6 # open at once for one account
  dates: 3    # in one request
  choices: 60 # of date, train and class, in one request
  cutoff: 20m # a request lapses this long before departure

pickup:
  deadline: 0s # refund tickets still uncollected this long before departure; 0s for never
  reprints: 1  # after a failed print

boarding:
  opens: 2h  # gates let a ticket in from this long before its departure
  grace: 0s  # and until this long after it
  resell: 0s # if above 0, a no-show's place is sold again from this long after the gates close

transfer:
  station: 30m # the least time to change trains at a station with no transfer_minutes
  city: 2h     # the same between two stations of a city
  longest: 24h # the longest wait that a search offers

rollover:
  schedule: 5 0 * * * # cron, in timezone; the job also runs at start
  retention: 4320h    # of archived orders and tickets, after which personal data is erased
  dictionary:         # a timetable that the job imports whenever it has changed (docs/dictionary.md)
    path: ""
    encoding: ""    # as the flags of `railpool dictionary import`
    with: ""
    defaults: false
    columns: []     # what a sheet's headings mean, such as ["Fahrt=train", "Notes=ignore"]
    modes: []       # the modes to import, such as [rail, tram]; all if empty

commit:
  lanes: 2    # transactions that commit side by side; about one for each of the database's cores
  queue: 2048 # requests that may wait in a lane before the answer is 503
  batch: 512  # requests in one transaction
  timeout: 8s # how long a request may wait before the answer is 503

# What receipts say. Each keeps the details that it was given.
receipt:
  seller: ""        # railway.name, or else the timetable's agency, if empty
  address: ""
  tax_id: ""
  tax_name: ""      # such as VAT; the pages say "tax" if it is empty
  tax_percent: auto # included in every price; auto is 9 for CNY, and 0 for any other currency

account:
  session_lifetime: 168h
  staff_session_lifetime: 12h
  reset_lifetime: 30m # of a link that resets a password
  hash_workers: 0     # passwords hashed at once, each with a core and 19 MiB; 0 for half the cores
  hash_queue: 128     # sign-ins that may wait their turn

# A gateway is on once its credentials are set. Keep secrets out of this file:
# give them in the environment, or name a file in the setting that ends in _file.
payment:
  sandbox:
    enabled: false # lets anyone pay with no money
  alipay:
    url: https://openapi.alipay.com/gateway.do
    rate: 150 # the most calls in a second, shared among peers.nodes
    app_id: ""
    seller_id: ""   # the merchant's PID, 2088…
    private_key: "" # the application's
    private_key_file: ""
    public_key: "" # Alipay's, not the application's
    public_key_file: ""
    app_cert: "" # certificate mode has these three in place of public_key
    app_cert_file: ""
    alipay_cert: ""
    alipay_cert_file: ""
    root_cert: ""
    root_cert_file: ""
  stripe:
    url: https://api.stripe.com
    rate: 25
    methods: [card] # that Checkout offers
    secret_key: ""
    secret_key_file: ""
    webhook_secret: ""
    webhook_secret_file: ""
  wechat:
    url: https://api.mch.weixin.qq.com
    rate: 150
    app_id: ""
    merchant_id: ""
    cert_serial: "" # of the merchant's API certificate
    private_key: "" # apiclient_key.pem
    private_key_file: ""
    api_v3_key: ""
    api_v3_key_file: ""
    public_key_id: "" # PUB_KEY_ID_…; without a public key, the platform certificates are fetched
    public_key: ""    # WeChat Pay's
    public_key_file: ""

notice:
  language: zh # or en; for a passenger who has chosen none
  smtp:        # mail is off without a host
    host: ""
    port: 587
    tls: auto   # starttls, implicit or none; auto is none on loopback, implicit on port 465, otherwise starttls
    ca_file: "" # PEM certificates to trust instead of the system's
    from: ""
    username: ""
    password: ""
    password_file: ""
  webhook: # Standard Webhooks; off without a URL
    url: ""
    secret: "" # base64, with or without whsec_
    secret_file: ""
