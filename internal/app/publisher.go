package app

import "railpool/dictionary/feed"

// Publisher returns what the railway's GTFS feed takes from its settings.
func (s *System) Publisher() feed.Publisher {
	usual := s.Config.Rules.Transfer
	return feed.Publisher{URL: s.publicURL(), StationTransfer: usual.Station, CityTransfer: usual.City}
}
