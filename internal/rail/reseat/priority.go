package reseat

import (
	"cmp"
	"slices"
)

// retries bounds how often the claims on one class are reordered in search of an order that harms nobody.
const retries = 4

// A policy is what may differ between two admissions of the same riders.
type policy struct {
	claims   []int // the order in which riders claim their own class
	together bool  // whether a party's overflow looks for one class that takes all of it
}

// A chooser starts from strict priority, and departs from it only where that harms no more riders.
type chooser struct {
	legs    int
	classes [][]Place
	riders  []Rider
	policy  policy
	best    *admission
	// immune marks the riders whose claims are out of order. They come before all the other owners of
	// their class, so priority holds as long as none of them is harmed.
	immune []bool
}

// chooseClasses returns each rider's class, or nowhere.
func chooseClasses(legs int, classes [][]Place, riders []Rider) []int {
	c := chooser{legs: legs, classes: classes, riders: riders, immune: make([]bool, len(riders))}
	for i := range riders {
		c.policy.claims = append(c.policy.claims, i)
	}
	c.best = admit(legs, classes, riders, c.policy)
	for class := range classes {
		c.steerUpgrades(class)
	}
	if len(classes) > 1 {
		c.adopt(policy{c.policy.claims, true}, c.immune)
	}
	c.best.spill(true, false)
	return c.best.class
}

// steerUpgrades passes a class's upgrades to riders who must move anyway, and who travel alone. It tries
// that among all the owners, and then among those who come before the first to be harmed.
func (c *chooser) steerUpgrades(class int) {
	var owners []int
	overflows := false
	for i := range c.riders {
		if r := &c.riders[i]; r.Own == class && !r.Waiting {
			owners = append(owners, i)
			overflows = overflows || len(r.Better) > 0 && c.best.class[i] != class && !c.stays(i)
		}
	}
	if !overflows || c.reorder(owners) {
		return
	}
	if first := slices.IndexFunc(owners, c.best.harmed); first > 0 {
		c.reorder(owners[:first])
	}
}

func (c *chooser) stays(i int) bool {
	return c.riders[i].seated() && c.best.class[i] == c.riders[i].Seat.Class
}

// reorder lets the given owners claim first, those who are hardest to upgrade leading, and reports
// whether that was adopted.
func (c *chooser) reorder(owners []int) bool {
	immune := slices.Clone(c.immune)
	size, anchored := map[int]int{}, map[int]bool{}
	for _, i := range owners {
		r := &c.riders[i]
		immune[i] = true
		size[r.Party]++
		anchored[r.Party] = anchored[r.Party] || r.seated()
	}
	// A surviving seat outweighs having been harmed in a trial, which outweighs any party.
	unit := 2*len(owners) + 1
	weight := make([]int, len(c.riders))
	for _, i := range owners {
		r := &c.riders[i]
		weight[i] = size[r.Party] + len(owners)*count(anchored[r.Party])
		if r.seated() && !r.guest() {
			weight[i] += retries * unit
		}
	}
	for range retries {
		claims := slices.Clone(c.policy.claims)
		slices.SortStableFunc(claims, func(i, j int) int { return cmp.Compare(weight[j], weight[i]) })
		trial := c.adopt(policy{claims: claims}, immune)
		if trial == c.best {
			return true
		}
		for _, i := range owners {
			weight[i] += unit * count(trial.harmed(i))
		}
	}
	return false
}

// adopt returns the admission that a policy gives, and keeps it if it is fair and harms no more riders.
func (c *chooser) adopt(p policy, immune []bool) *admission {
	trial := admit(c.legs, c.classes, c.riders, p)
	for i := range immune {
		if immune[i] && trial.harmed(i) {
			return trial
		}
	}
	if slices.Compare(trial.harm(), c.best.harm()) <= 0 {
		c.best, c.policy, c.immune = trial, p, immune
	}
	return trial
}

// count is 1 for true and 0 for false.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
