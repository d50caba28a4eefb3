package v1

import (
	"cmp"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

type railwayView struct {
	Now           time.Time       `json:"now" doc:"The railway's clock, against which holds count down"`
	Timezone      string          `json:"timezone"`
	FirstDate     dictionary.Date `json:"first_date" doc:"The first boarding date on sale"`
	LastDate      dictionary.Date `json:"last_date"`
	Currency      string          `json:"currency,omitempty"`
	Dictionary    int             `json:"dictionary" doc:"The newest version, or 0 before the first import"`
	MaxTickets    int             `json:"max_tickets"`
	MaxGroup      int             `json:"max_group"`
	ReturnPercent int             `json:"return_percent" doc:"Off the way back, when both ways are in one order"`
	Brand         brandView       `json:"brand"`
	Documents     []documentView  `json:"documents" doc:"The most usual first"`
	Fares         []fareView      `json:"fares"`
	Services
}

type brandView struct {
	Name     string `json:"name,omitempty"`
	Logo     string `json:"logo,omitempty" doc:"Its path"`
	Colour   string `json:"colour,omitempty" example:"#0b5cad"`
	Contact  string `json:"contact,omitempty"`
	Terms    string `json:"terms,omitempty"`
	TermsURL string `json:"terms_url,omitempty"`
}

type labelView struct {
	Zh string `json:"zh"`
	En string `json:"en"`
}

type documentView struct {
	Name    string    `json:"name" doc:"The id_type"`
	Label   labelView `json:"label"`
	Form    string    `json:"form,omitempty" doc:"A regular expression for its number. A resident ID has none, and holds a birth date"`
	Country bool      `json:"country,omitempty" doc:"Whether its holder can name its issuer"`
}

type fareView struct {
	Name      rules.FareType  `json:"name"`
	Label     labelView       `json:"label"`
	Percent   int             `json:"percent" doc:"Of the adult's price"`
	Classes   map[string]int  `json:"classes,omitempty" doc:"The percentage in classes where it is another"`
	FromAge   int             `json:"from_age,omitempty"`
	UnderAge  int             `json:"under_age,omitempty"`
	Channels  []rules.Channel `json:"channels,omitempty" doc:"Absent if all sell it"`
	Proof     bool            `json:"proof,omitempty"`
	Escort    bool            `json:"escort,omitempty" doc:"An adult must come along"`
	Automatic bool            `json:"automatic,omitempty" doc:"It is given for the age alone"`
}

func viewFare(k rules.FareKind) fareView {
	v := fareView{k.Name, labelView(k.Label.Or(string(k.Name))), k.In(""), k.Classes, k.FromAge, k.UnderAge, k.Channels, k.Proof, k.Escort, k.Automatic}
	if k.Name == rules.Lap {
		v.Percent = 0
	}
	return v
}

const logoPath = "/v1/railway/logo"

// logo is a picture that runs nothing, even if it is opened as a page.
type logo struct {
	ContentType string `header:"Content-Type"`
	Policy      string `header:"Content-Security-Policy"`
	Cache       string `header:"Cache-Control"`
	Body        []byte
}

// Services is what a node offers besides searches.
type Services struct {
	Methods    []string `json:"methods" doc:"The ways to pay online"`
	CanReset   bool     `json:"can_reset" doc:"Whether a password can be reset by mail"`
	SearchOnly bool     `json:"search_only" doc:"Whether this node has no accounts and sells nothing"`
	Demo       bool     `json:"demo"`
}

func (s *Search) registerRailway() {
	brand := brandView(s.Brand.Settings)
	if s.Brand.Image != nil {
		brand.Logo = logoPath
	}
	documents := each(s.Documents, func(k identity.Kind) documentView { return documentView{k.Name, labelView(k.Label), k.Form, k.Country} })
	fares := each(slices.Collect(s.Rules.Fare.Kinds), viewFare)

	api.RouteFull(s.Server, api.Endpoint{ID: "logo", Route: "GET " + logoPath, Tag: "search", Summary: "Get the railway's logo", InMemory: true},
		func(*api.Call, *struct{}) (*logo, error) {
			if s.Brand.Image == nil {
				return nil, fault.New(fault.NotFound, "the railway has no logo")
			}
			return &logo{s.Brand.ImageType, "default-src 'none'; style-src 'unsafe-inline'; sandbox", "max-age=3600", s.Brand.Image}, nil
		}, func(op *huma.Operation) {
			op.Responses = map[string]*huma.Response{"200": fileResponse(cmp.Or(s.Brand.ImageType, "image/png"))}
		})

	api.Route(s.Server, api.Endpoint{ID: "railway", Route: "GET /v1/railway", Tag: "search", Summary: "Get the railway's name, clock, sale window, documents, fares and ways to pay", InMemory: true},
		func(*api.Call, *struct{}) (railwayView, error) {
			now := s.Local(s.Clock())
			today := dictionary.DateOf(now)
			v := railwayView{
				Now: now, Timezone: s.Clock().Location().String(), FirstDate: today, LastDate: today + dictionary.Date(s.Rules.Sale.Days-1),
				MaxTickets: s.Rules.Order.Tickets, Services: s.Services,
				MaxGroup: s.Rules.Group.Tickets, ReturnPercent: s.Remaining.Prices().Return, Brand: brand, Documents: documents, Fares: fares,
			}
			if d := s.Remaining.Dictionary(); d != nil {
				v.Currency, v.Dictionary = d.Currency, d.Version
			}
			return v, nil
		})
}
