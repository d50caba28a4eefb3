package v1

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"railpool/dictionary"
)

func TestAFeedIsBuiltOnceUntilItIsOutOfDate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		builds, newest := 0, edition{dictionary: &dictionary.Dictionary{}}
		cache := &feedCache{lasts: time.Second, build: func(edition) ([]byte, error) {
			builds++
			return fmt.Append(nil, builds), nil
		}}
		allGet := func(want string) {
			var requests sync.WaitGroup
			for range 20 {
				requests.Go(func() {
					body, _, _ := cache.get(func() edition { return newest })
					assert.Equal(t, want, string(body))
				})
			}
			requests.Wait()
		}
		allGet("1")
		newest.dictionary = &dictionary.Dictionary{}
		allGet("2")
		newest.horizon.Last++
		allGet("3")
		time.Sleep(2 * time.Second)
		allGet("4")
		cache.lasts = 0
		time.Sleep(time.Hour)
		allGet("4")
	})
}
