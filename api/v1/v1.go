// Package v1 is the endpoints under /v1, and the shapes that they read and write. A handler decodes, makes one call and
// encodes. The endpoints come in groups, each with the stores and desks that it uses. A search-only node has Search alone.
package v1

import (
	"time"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/dictionary/feed"
	"railpool/internal/kit/brand"
	"railpool/internal/kit/digest"
	"railpool/internal/office"
	"railpool/internal/office/boarding"
	"railpool/internal/office/books"
	"railpool/internal/office/cashier"
	"railpool/internal/office/collection"
	"railpool/internal/office/dispatch"
	"railpool/internal/office/helpdesk"
	"railpool/internal/office/relay"
	"railpool/internal/office/sales"
	"railpool/internal/office/upkeep"
	"railpool/internal/office/waitlist"
	"railpool/internal/ops/rollover"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
	"railpool/internal/store/journal"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/remainpool"
)

// base is what every group of endpoints has once it is registered.
type base struct{ *api.Server }

// Search is the endpoints that answer from memory.
type Search struct {
	base
	Remaining *remainpool.Pool
	Rules     *rules.Rules
	Services  Services
	Brand     *brand.Brand
	Documents identity.Kinds
	Publisher feed.Publisher
	// Ready says why the node cannot do its job, or returns nil.
	Ready func() error
	// Behind returns how long the node has been cut off from other nodes' sales, or zero.
	Behind func() time.Duration
}

// Register adds the endpoints to a server.
func (s *Search) Register(server *api.Server) {
	s.Server = server
	s.Page("/", "/passenger.html")
	s.registerHealth()
	s.registerRailway()
	s.registerAvailability()
	s.registerTransfers()
	s.registerStations()
	s.registerTimetable()
	s.registerSeats()
	s.registerFeeds()
}

// Sales is the endpoints of buyers, kiosks, windows, gates and conductors.
type Sales struct {
	base
	Remaining  *remainpool.Pool
	Orders     *orderpool.Pool
	Office     *office.Office
	Desk       *sales.Desk
	Relay      *relay.Relay
	Waitlist   *waitlist.Desk
	Cashier    *cashier.Desk
	Collection *collection.Desk
	Boarding   *boarding.Desk
	Helpdesk   *helpdesk.Desk
	Upkeep     *upkeep.Desk
	Accounts   *account.Store
	Documents  identity.Kinds
	Reports    report.Reader
}

// Register adds the endpoints to a server.
func (s *Sales) Register(server *api.Server) {
	s.Server = server
	s.Page("/kiosk", "/kiosk.html")
	s.Page("/window", "/window.html")
	s.Page("/gate", "/gate.html")
	s.registerOrders()
	s.registerPayments()
	s.registerTickets()
	s.registerWaitlist()
	s.registerKiosk()
	s.registerGates()
	s.registerConductor()
	s.registerShifts()
	s.registerGroups()
	s.registerDesk()
	s.registerOrderRecords()
	describeWebhook(server)
}

// Accounts is the endpoints of passengers' accounts, staff, keys and sessions.
type Accounts struct {
	base
	Store     *account.Store
	Office    *office.Office
	Orders    *orderpool.Pool
	Upkeep    *upkeep.Desk
	Notices   *notice.Notifier
	Documents identity.Kinds
	PublicURL string
}

// Register adds the endpoints to a server.
func (s *Accounts) Register(server *api.Server) {
	s.Server = server
	s.registerAccounts()
	s.registerSessions()
	s.registerPassengers()
	s.registerStaff()
	s.registerKeys()
}

// Operations is the operator's endpoints.
type Operations struct {
	base
	Remaining *remainpool.Pool
	Orders    *orderpool.Pool
	Outbox    *outbox.Outbox
	Cashier   *cashier.Desk
	Dispatch  *dispatch.Desk
	Books     *books.Desk
	Helpdesk  *helpdesk.Desk
	Journal   *journal.Journal
	Reports   report.Reader
	Rollover  *rollover.Job
	Key       *digest.Key
}

// Register adds the endpoints to a server.
func (s *Operations) Register(server *api.Server) {
	s.Server = server
	s.Page("/operator", "/operator.html")
	s.registerRemaining()
	s.registerBooks()
	s.registerRollover()
	s.registerDictionaries()
	s.registerRuns()
	s.registerQuotas()
	s.registerPrices()
	s.registerReports()
	s.registerRecords()
	s.registerAgencies()
}
