package gtfs

import (
	"crypto/sha256"
	"math"
	"math/big"

	"railpool/dictionary"
)

const (
	secondsPerDay = 24 * 60 * 60
	// horizon is how far from a feed's first date a derived calendar reaches. Some feeds write "for ever" as the year 9999.
	horizon     = 100 * 366
	maxDayBytes = 256 << 20 // of all sets of days
)

// days is a set of dates. Equal sets are the same pointer, so the work on them grows with
// the number of different calendars, and not with the number of trips.
type days struct {
	bits     big.Int // bit 0 is the feed's first date
	calendar *dictionary.Calendar
}

// daySets makes and combines the sets of one feed.
type daySets struct {
	services    map[string]dictionary.Calendar
	first, last dictionary.Date
	none        *days
	byBits      map[[sha256.Size]byte]*days
	byService   map[string]*days
	results     map[operation]*days
	bytes       int
}

type operation struct {
	kind  byte
	a, b  *days
	shift int
}

func newDaySets(services map[string]dictionary.Calendar) *daySets {
	s := &daySets{services: services, first: math.MaxInt32 - horizon}
	s.byBits, s.byService, s.results = map[[sha256.Size]byte]*days{}, map[string]*days{}, map[operation]*days{}
	for _, c := range services {
		if c.Weekdays != 0 {
			s.first, s.last = min(s.first, c.First), max(s.last, c.Last)
		}
		if n := len(c.Added); n > 0 {
			s.first, s.last = min(s.first, c.Added[0]), max(s.last, c.Added[n-1])
		}
	}
	s.last, s.none = min(s.last, s.first+horizon), s.intern(new(big.Int))
	return s
}

// full reports whether the sets have passed their limit. From then on every new one is empty.
func (s *daySets) full() bool { return s.bytes > maxDayBytes }

func (s *daySets) intern(bits *big.Int) *days {
	key := sha256.Sum256(bits.Bytes())
	if s.byBits[key] == nil {
		s.byBits[key] = &days{bits: *bits}
		s.bytes += len(key) + bits.BitLen()/8
	}
	return s.byBits[key]
}

// where returns the feed's dates that pass a test.
func (s *daySets) where(has func(dictionary.Date) bool) *days {
	bits := new(big.Int)
	for date := s.last; date >= s.first && !s.full(); date-- {
		if has(date) {
			bits.SetBit(bits, int(date-s.first), 1)
		}
	}
	return s.intern(bits)
}

func (s *daySets) of(service string) *days {
	if s.byService[service] == nil {
		calendar := s.services[service]
		s.byService[service] = s.where(calendar.Has)
	}
	return s.byService[service]
}

func (s *daySets) apply(op operation, compute func(z *big.Int) *big.Int) *days {
	const resultBytes = 64
	if s.full() {
		return s.none
	}
	if s.results[op] == nil {
		s.results[op] = s.intern(compute(new(big.Int)))
		s.bytes += resultBytes
	}
	return s.results[op]
}

func (s *daySets) both(a, b *days) *days {
	return s.apply(operation{kind: '&', a: a, b: b}, func(z *big.Int) *big.Int { return z.And(&a.bits, &b.bits) })
}

func (s *daySets) either(a, b *days) *days {
	return s.apply(operation{kind: '|', a: a, b: b}, func(z *big.Int) *big.Int { return z.Or(&a.bits, &b.bits) })
}

func (s *daySets) without(a, b *days) *days {
	return s.apply(operation{kind: '-', a: a, b: b}, func(z *big.Int) *big.Int { return z.AndNot(&a.bits, &b.bits) })
}

// later moves each date by some days, which may be negative.
func (s *daySets) later(a *days, shift int) *days {
	return s.apply(operation{kind: '>', a: a, shift: shift}, func(z *big.Int) *big.Int {
		if shift < 0 {
			return z.Rsh(&a.bits, uint(-shift))
		}
		return z.Lsh(&a.bits, uint(shift))
	})
}

func (s *daySets) firstOf(a *days) dictionary.Date {
	return s.first + dictionary.Date(a.bits.TrailingZeroBits())
}

// calendar writes a set that is not empty as a calendar.
func (s *daySets) calendar(a *days) dictionary.Calendar {
	if a.calendar == nil {
		has := func(date dictionary.Date) bool { return a.bits.Bit(int(date-s.first)) == 1 }
		a.calendar = new(dictionary.CalendarOf(s.firstOf(a), s.first+dictionary.Date(a.bits.BitLen()-1), has))
	}
	return *a.calendar
}
