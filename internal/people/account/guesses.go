package account

import (
	"railpool/internal/kit/fault"
	"railpool/internal/kit/throttle"
)

// guesses limits wrong passwords on this node. A stranger at one address runs
// out of tries long before the username does. Strangers at many addresses can
// use up the username's, which come back within seconds and are not needed at
// an address where the owner has signed in before.
type guesses struct {
	byPair, byAddress, byLogin *throttle.Limiter
}

func newGuesses() *guesses {
	const perMinute = 1.0 / 60
	return &guesses{
		byPair:    throttle.New(2*perMinute, 10),
		byLogin:   throttle.New(6*perMinute, 30),
		byAddress: throttle.New(60*perMinute, 200), // a campus or a carrier shares one
	}
}

type charge struct {
	limiter *throttle.Limiter
	key     string
}

// take charges for a try before it is made, so that simultaneous tries all
// count. Call refund unless the password proves wrong.
func (g *guesses) take(login, address string, familiar bool) (refund func(), err error) {
	charges := []charge{{g.byPair, login + " " + address}}
	if !familiar {
		charges = append(charges, charge{g.byAddress, address}, charge{g.byLogin, login})
	}
	for i, c := range charges {
		if wait, ok := c.limiter.Allow(c.key); !ok {
			giveBack(charges[:i])
			return nil, &fault.Error{Code: fault.TooFast, Reason: fault.TooManyGuesses, Message: "too many wrong passwords; try again shortly", RetryAfter: wait}
		}
	}
	return func() { giveBack(charges) }, nil
}

func giveBack(charges []charge) {
	for _, c := range charges {
		c.limiter.Refund(c.key)
	}
}
