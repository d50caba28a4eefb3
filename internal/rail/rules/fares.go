package rules

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
)

// FareType names a kind of fare.
type FareType string

// The fare types of China Railway. A railway can redefine or drop all but Adult, and add its own.
const (
	Adult   FareType = "adult"
	Child   FareType = "child"
	Lap     FareType = "lap" // a small child who rides free, with no seat
	Student FareType = "student"
	Veteran FareType = "veteran"
)

// UnknownAge stands for the age of someone who has given no birth date.
const UnknownAge = -1

// Label is a name for people, in each of the pages' languages.
type Label struct {
	Zh string `mapstructure:"zh"`
	En string `mapstructure:"en"`
}

// Or fills whatever is missing from the other language, or else with a name.
func (l Label) Or(name string) Label {
	return Label{cmp.Or(l.Zh, l.En, name), cmp.Or(l.En, l.Zh, name)}
}

// FareKind says who may have a fare type, and what they pay.
type FareKind struct {
	Name      FareType       `mapstructure:"name"`
	Label     Label          `mapstructure:"label"`
	Percent   int            `mapstructure:"percent"` // of the full fare; the settings can leave it out for all of it
	Classes   map[string]int `mapstructure:"classes"` // the percentage in some classes
	FromAge   int            `mapstructure:"from_age"`
	UnderAge  int            `mapstructure:"under_age"` // zero for no limit
	Channels  []Channel      `mapstructure:"channels"`  // empty for all
	Proof     bool           `mapstructure:"proof"`     // the right to it is checked on the journey
	Escort    bool           `mapstructure:"escort"`    // an adult must come along
	Automatic bool           `mapstructure:"automatic"` // it is given for the age alone, unless another is asked for
	Off       bool           `mapstructure:"off"`       // it is not sold
}

// studentClasses are China's exceptions: half on a hard seat, and no concession in the better classes.
var studentClasses = map[string]int{"hard_seat": 50, "business": 100, "premium": 100, "first": 100, "soft_seat": 100, "soft_sleeper": 100}

const studentsUnder = 36

// Kind returns the fare type of a name, and whether the railway sells it.
func (f *Fare) Kind(name FareType) (kind FareKind, sold bool) {
	if at := slices.IndexFunc(f.Types, func(k FareKind) bool { return k.Name == name }); at >= 0 {
		kind = f.Types[at]
		kind.Percent = cmp.Or(kind.Percent, 100)
		return kind, !kind.Off
	}
	switch name {
	case Adult:
		kind = FareKind{Label: Label{"成人", "Adult"}, Percent: 100}
	case Child:
		kind = FareKind{Label: Label{"儿童", "Child"}, Percent: f.Child, UnderAge: f.AdultAge, Proof: true, Automatic: true, Off: f.AdultAge == 0}
	case Lap:
		kind = FareKind{Label: Label{"免票儿童", "Child on a lap"}, UnderAge: f.ChildAge, Proof: true, Escort: true, Automatic: true, Off: f.ChildAge == 0}
	case Student:
		kind = FareKind{Label: Label{"学生", "Student"}, Percent: f.Student, Classes: studentClasses, UnderAge: studentsUnder, Proof: true}
	case Veteran:
		kind = FareKind{Label: Label{"残疾军人", "Disabled veteran"}, Percent: f.Veteran, Proof: true}
	default:
		kind.Off = true
	}
	kind.Name = name
	return kind, !kind.Off
}

// Kinds yields the fare types that the railway sells.
func (f *Fare) Kinds(yield func(FareKind) bool) {
	usual := []FareType{Adult, Lap, Child, Student, Veteran}
	for _, name := range usual {
		if kind, sold := f.Kind(name); sold && !yield(kind) {
			return
		}
	}
	for _, own := range f.Types {
		if kind, sold := f.Kind(own.Name); sold && !slices.Contains(usual, kind.Name) && !yield(kind) {
			return
		}
	}
}

// In returns the percentage of the full fare that the type pays in a class.
func (k *FareKind) In(class string) int { return cmp.Or(k.Classes[class], k.Percent) }

// ByAge reports whether the type depends on a passenger's age.
func (k *FareKind) ByAge() bool { return k.FromAge > 0 || k.UnderAge > 0 }

func (k *FareKind) admits(age int) bool {
	return age >= k.FromAge && (k.UnderAge == 0 || age < k.UnderAge)
}

// Usual returns the fare type for someone who asks for none. seated rules out a lap.
func (f *Fare) Usual(age int, seated bool) FareType {
	for kind := range f.Kinds {
		if kind.Automatic && kind.admits(age) && (kind.Name != Lap || !seated) {
			return kind.Name
		}
	}
	return Adult
}

// Type returns the fare type for someone of an age who asked for one, or for none.
func (f *Fare) Type(asked FareType, age int) (FareType, error) {
	if asked == "" {
		return f.Usual(age, false), nil
	}
	switch kind, sold := f.Kind(asked); {
	case !sold:
		var names []string
		for kind := range f.Kinds {
			names = append(names, string(kind.Name))
		}
		return "", fault.Field("fare", "must be one of %s", strings.Join(names, ", "))
	case !kind.ByAge() || kind.admits(age):
		return asked, nil
	case age == UnknownAge:
		return "", fault.Field("passenger.birth_date", "is needed, because the %s fare depends on age", asked).Because(fault.BirthDateNeeded)
	case asked == Child && age >= kind.FromAge:
		return "", fault.Field("fare", "a child fare is for those under %d on the day of travel", kind.UnderAge).Because(fault.TooOldForChild, "age", kind.UnderAge)
	case asked == Lap && age >= kind.FromAge:
		return "", fault.Field("fare", "only a child under %d on the day of travel rides free", kind.UnderAge).Because(fault.TooOldForLap, "age", kind.UnderAge)
	case age < kind.FromAge:
		return "", fault.Field("fare", "the %s fare is for those of %d or over on the day of travel", asked, kind.FromAge).Because(fault.WrongAge)
	default:
		return "", fault.Field("fare", "the %s fare is for those under %d on the day of travel", asked, kind.UnderAge).Because(fault.WrongAge)
	}
}

// Kept returns the fare type on a new date of someone who has been granted one. They keep it unless it is known not to suit them.
func (f *Fare) Kept(had FareType, age int) FareType {
	if kind, sold := f.Kind(had); sold && (age == UnknownAge || kind.admits(age)) {
		return had
	}
	return f.Usual(age, had != "")
}

var fareName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,31}$`)

// maxFareTypes bounds the list in the settings.
const maxFareTypes = 50

// CheckTypes says what is wrong with the fare types that the settings give.
func (f *Fare) CheckTypes() error {
	if len(f.Types) > maxFareTypes {
		return fault.Field("types", "may list %d", maxFareTypes)
	}
	for i, k := range f.Types {
		var problem string
		switch {
		case !fareName.MatchString(string(k.Name)) || k.Name == Adult:
			problem = "needs a name in small letters, digits and _, other than adult"
		case slices.ContainsFunc(f.Types[:i], func(other FareKind) bool { return other.Name == k.Name }):
			problem = "repeats a name"
		case k.Off:
		case k.Percent < 0 || k.Percent > 100 || slices.ContainsFunc(slices.Collect(maps.Values(k.Classes)), func(p int) bool { return p < 1 || p > 100 }):
			problem = "must have percentages from 1 to 100"
		case k.Percent == 0 && len(k.Classes) == 0 && k.Name != Lap:
			problem = "needs a percent, or classes"
		case k.FromAge < 0 || k.UnderAge < 0 || k.UnderAge > 0 && k.UnderAge <= k.FromAge:
			problem = "must have an under_age above its from_age"
		case slices.ContainsFunc(k.Channels, func(c Channel) bool { return !slices.Contains(Channels, c) }):
			problem = "has a channel other than web, window, phone or agency"
		case (k.Automatic || k.Name == Lap) && !k.ByAge() || k.Automatic && len(k.Channels) > 0:
			problem = "needs an age, and no channels, to be automatic or a lap's"
		}
		if problem != "" {
			return fault.Field(fmt.Sprintf("types[%d]", i), "%s", problem)
		}
	}
	return nil
}
