package account

import (
	"cmp"
	"slices"

	"railpool/internal/store/journal"
)

// Role is a kind of holder, or the job of a member of staff.
type Role string

// The roles. Passenger belongs to passengers' sessions, and those from Agency to Operator to keys.
// Conductor is also a job, as are those after Operator.
const (
	Passenger     Role = "passenger"
	Agency        Role = "agency"
	Phone         Role = "phone"
	Window        Role = "window"
	Kiosk         Role = "kiosk"
	Gate          Role = "gate"
	Conductor     Role = "conductor"
	Operator      Role = "operator"
	Clerk         Role = "clerk"
	Supervisor    Role = "supervisor"
	Dispatcher    Role = "dispatcher"
	Accountant    Role = "accountant"
	Administrator Role = "administrator"
)

// KeyRoles lists the roles that a key can have.
func KeyRoles() []Role { return []Role{Agency, Phone, Window, Kiosk, Gate, Conductor, Operator} }

// Jobs lists the roles that a member of staff can have.
func Jobs() []Role {
	return []Role{Clerk, Conductor, Supervisor, Dispatcher, Accountant, Administrator}
}

// posts gives the kind of holder at which each job is done.
var posts = map[Role]Role{
	Clerk: Window, Supervisor: Window, Administrator: Window, Conductor: Conductor, Dispatcher: Operator, Accountant: Operator,
}

// Permission is something that a caller may do. Each endpoint needs one, or none.
type Permission string

// The permissions.
const (
	Identify       Permission = "identify"    // learn whose token this is
	OwnAccount     Permission = "own_account" // a passenger's profile and saved passengers
	OwnSession     Permission = "own_session" // sign out, and change the password
	OwnTOTP        Permission = "own_totp"
	OwnAgency      Permission = "own_agency" // an agency's balance and statement
	Order          Permission = "order"
	Pay            Permission = "pay" // and refund and change
	Groups         Permission = "groups"
	Print          Permission = "print"
	Serve          Permission = "serve" // any customer, at a window
	Till           Permission = "till"
	Check          Permission = "check" // tickets, at a gate or on board
	Conduct        Permission = "conduct"
	Look           Permission = "look" // at remaining places, money owed and closed shifts
	Supervise      Permission = "supervise"
	ReadRuns       Permission = "read_runs"
	ReadPassengers Permission = "read_passengers"
	Dispatch       Permission = "dispatch"
	ReadBooks      Permission = "read_books"
	KeepBooks      Permission = "keep_books"
	Administer     Permission = "administer"
)

var clerking = []Permission{Order, Pay, Groups, Print, Serve, Till, Check, Look}

// permissions is the one table of who may do what.
var permissions = map[Role][]Permission{
	Passenger:     {OwnAccount, OwnSession, Order, Pay},
	Agency:        {OwnAgency, Order, Pay, Groups},
	Phone:         {Order},
	Window:        clerking,
	Kiosk:         {Print},
	Gate:          {Check},
	Conductor:     {Till, Check, Conduct, Look},
	Operator:      {Look, ReadRuns, ReadPassengers, Dispatch, ReadBooks, KeepBooks},
	Clerk:         clerking,
	Supervisor:    append([]Permission{Supervise, ReadRuns, ReadPassengers, ReadBooks}, clerking...),
	Dispatcher:    {Look, ReadRuns, ReadPassengers, Dispatch},
	Accountant:    {Look, ReadRuns, ReadBooks},
	Administrator: append([]Permission{Supervise, ReadRuns, ReadPassengers, Dispatch, ReadBooks, KeepBooks, Administer}, clerking...),
}

// personal is what comes with being a member of staff, whatever the job.
var personal = []Permission{OwnSession, OwnTOTP}

// Caller is a holder, which owns orders and a till, and the member of staff who is signed in there, if any.
type Caller struct {
	ID    string // short, stable, unique across accounts and holders, and not secret
	Role  Role   // Passenger, or one of KeyRoles
	Name  string // the username, or the holder's name
	Staff Member
}

// Member is a member of staff.
type Member struct {
	ID   string
	Name string
	Job  Role
}

// May reports whether the caller has a permission. A member of staff has those of their job, wherever they sign in.
func (c Caller) May(p Permission) bool {
	if c.Staff.Job != "" && slices.Contains(personal, p) {
		return true
	}
	return p == Identify || slices.Contains(permissions[cmp.Or(c.Staff.Job, c.Role)], p)
}

// Permissions lists what the caller may do, apart from Identify.
func (c Caller) Permissions() []Permission {
	if c.Staff.Job != "" {
		return slices.Concat(permissions[c.Staff.Job], personal)
	}
	return permissions[c.Role]
}

// Roles lists the roles and jobs that have a permission.
func (p Permission) Roles() (roles []Role) {
	for _, role := range append([]Role{Passenger}, KeyRoles()...) {
		if (Caller{Role: role}).May(p) {
			roles = append(roles, role)
		}
	}
	for _, job := range Jobs() {
		if (Caller{Staff: Member{Job: job}}).May(p) && !slices.Contains(roles, job) {
			roles = append(roles, job)
		}
	}
	return roles
}

// Actor returns the caller as the journal names them. A passenger's username is left out, as it can be erased.
func (c Caller) Actor() journal.Actor {
	by := journal.Actor{ID: c.ID, Role: string(cmp.Or(c.Staff.Job, c.Role)), StaffID: c.Staff.ID, Staff: c.Staff.Name}
	if c.Role != Passenger {
		by.Name = c.Name
	}
	return by
}
