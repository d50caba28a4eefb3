package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/robfig/cron/v3"

	"railpool/internal/kit/brand"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

var prefixForm = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,49}$`)

// checks gathers every bad value, so that one start shows them all.
type checks []error

func (c *checks) that(key string, ok bool, must string) {
	if !ok {
		*c = append(*c, fmt.Errorf("setting %s: %s", key, must))
	}
}

// section takes the verdict of a part that checks its own settings.
func (c *checks) section(name string, err error) {
	if err != nil {
		*c = append(*c, fmt.Errorf("setting %w", fault.Within(name, err)))
	}
}

func within[T ~int | ~int64 | ~float64](c *checks, key string, value, least, most T) {
	c.that(key, value >= least && value <= most, fmt.Sprintf("must be from %v to %v, not %v", least, most, value))
}

func isAddress(text string) bool {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	return err == nil
}

// Validate names each setting whose value is out of range.
func (c *Config) Validate() error {
	var bad checks
	bad.that("listen", isAddress(c.Listen), "must be host:port")
	bad.that("metrics.listen", c.Metrics.Listen == "" || isAddress(c.Metrics.Listen), "must be empty or host:port")
	public, err := url.Parse(c.PublicURL)
	bad.that("public_url", c.PublicURL == "" || err == nil && public.Host != "" && (public.Scheme == "http" || public.Scheme == "https"), "must start with https:// or http://")
	bad.that("public_url", c.PublicURL != "" || !c.Payment.CallsBack(), "is needed so that a gateway can call back")
	bad.that("public_url", c.PublicURL == "" || !c.Payment.WeChat.Enabled() || remote.CheckURL("", c.PublicURL) == nil,
		"must start with https://, as WeChat Pay calls back to nothing else")
	for method, rate := range map[string]float64{"alipay": c.Payment.Alipay.Rate, "stripe": c.Payment.Stripe.Rate, "wechat": c.Payment.WeChat.Rate} {
		within(&bad, "payment."+method+".rate", rate, 1, 1e6)
	}
	for _, proxy := range c.API.TrustedProxies {
		_, _, err := net.ParseCIDR(proxy)
		bad.that("trusted_proxies", err == nil || net.ParseIP(proxy) != nil, fmt.Sprintf("%q is no IP address or CIDR range", proxy))
	}
	bad.that("data_dir", c.DataDir != "", "must name a folder")
	bad.that("mongo.prefix", prefixForm.MatchString(c.Mongo.Prefix), "must be up to 50 letters, digits, _ and -")
	bad.that("search_only", !c.SearchOnly || c.Mongo.URI != "", "needs mongo.uri, as a selling node owns the built-in MongoDB")
	bad.that("peers.nodes", len(c.Peers.Nodes) == 0 || c.Mongo.URI != "", "needs mongo.uri, as only one node can own the built-in MongoDB")
	bad.that("log.format", c.Log.Format == "text" || c.Log.Format == "json", "must be text or json")
	schedule, err := cron.ParseStandard(c.Rollover.Schedule)
	bad.that("rollover.schedule", err == nil && !schedule.Next(time.Now()).IsZero() && !strings.Contains(c.Rollover.Schedule, "TZ="), "must be a cron schedule with no zone, such as \"5 0 * * *\"")
	within(&bad, "rollover.retention", c.Rollover.Retention, 96*time.Hour, 100*year)
	within(&bad, "commit.lanes", c.Commit.Lanes, 1, 64)
	within(&bad, "commit.queue", c.Commit.Queue, 512, 1<<20)
	within(&bad, "commit.batch", c.Commit.Batch, 1, 4096)
	within(&bad, "commit.timeout", c.Commit.Timeout, time.Second, time.Minute)
	limit := c.API.RateLimit
	for key, rate := range map[string]float64{"address": limit.Address, "account": limit.Account, "key": limit.Key, "kiosk": limit.Kiosk, "sign_up": limit.SignUp} {
		within(&bad, "rate_limit."+key, rate, 0.001, 1e6)
	}
	for key, text := range map[string]string{"seller": c.Receipt.Seller, "address": c.Receipt.Address, "tax_id": c.Receipt.TaxID, "tax_name": c.Receipt.TaxName} {
		bad.that("receipt."+key, utf8.RuneCountInString(text) <= 200, "must have at most 200 characters")
	}
	validateRules(&bad, &c.Rules)
	_, err = brand.Load(c.Railway)
	bad.section("railway", err)
	if _, err := identity.Compile(c.Documents); err != nil {
		bad = append(bad, fmt.Errorf("setting %w", err))
	}
	bad.section("account", c.Account.Validate())
	bad.section("peers", c.Peers.Validate())
	return errors.Join(bad...)
}

const year = 365 * 24 * time.Hour

func validateRules(bad *checks, r *rules.Rules) {
	within(bad, "sale.days", r.Sale.Days, 1, 366)
	within(bad, "order.hold", r.Order.Hold, time.Second, 23*time.Hour)
	within(bad, "order.tickets", r.Order.Tickets, 1, rules.MaxTickets)
	within(bad, "group.tickets", r.Group.Tickets, 1, rules.MaxGroup)
	within(bad, "fare.alone_age", r.Fare.AloneAge, 0, 30)
	bad.section("fare", r.Fare.CheckTypes())
	within(bad, "order.clashes", r.Order.Clashes, 0, 1000)
	within(bad, "order.address_clashes", r.Order.AddressClashes, 0, 1000)
	within(bad, "fare.step", r.Fare.Step.Or(1), 1, 1_000_000)
	within(bad, "refund.minimum", r.Refund.Minimum.Or(0), 0, 1_000_000_000)
	within(bad, "fare.adult_age", r.Fare.AdultAge, 0, 30)
	within(bad, "fare.child_age", r.Fare.ChildAge, 0, r.Fare.AdultAge)
	within(bad, "waitlist.choices", r.Waitlist.Choices, 1, 200)
	within(bad, "waitlist.dates", r.Waitlist.Dates, 1, 200)
	within(bad, "transfer.longest", r.Transfer.Longest, 0, 72*time.Hour)
	for key, percent := range map[string]int{
		"fare.child": r.Fare.Child, "fare.student": r.Fare.Student, "fare.veteran": r.Fare.Veteran,
		"change.departed_fee": r.Change.DepartedFee, "change.refund_floor": r.Change.RefundFloor, "order.address_share": r.Order.AddressShare,
	} {
		within(bad, key, percent, 0, 100)
	}
	for key, count := range map[string]int{
		"order.cancellations": r.Order.Cancellations, "order.agency_seats": r.Order.AgencySeats,
		"waitlist.requests": r.Waitlist.Requests, "pickup.reprints": r.Pickup.Reprints,
	} {
		within(bad, key, count, 0, 1_000_000)
	}
	for key, span := range map[string]time.Duration{
		"sale.cutoff_online": r.Sale.CutoffOnline, "sale.cutoff_window": r.Sale.CutoffWindow, "order.grace": r.Order.Grace,
		"refund.void": r.Refund.Void, "change.destination": r.Change.Destination, "waitlist.cutoff": r.Waitlist.Cutoff,
		"pickup.deadline": r.Pickup.Deadline, "transfer.station": r.Transfer.Station, "transfer.city": r.Transfer.City,
		"group.hold": r.Group.Hold, "group.names": r.Group.Names, "accessible.release": r.Accessible.Release,
		"replan.undo": r.Replan.Undo, "boarding.opens": r.Boarding.Opens, "boarding.grace": r.Boarding.Grace, "boarding.resell": r.Boarding.Resell,
	} {
		within(bad, key, span, 0, year)
	}
	within(bad, "replan.delay", r.Replan.Delay, time.Minute, year)
}
