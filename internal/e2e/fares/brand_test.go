package fares_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/kit/brand"
	"railpool/internal/outside/notice/noticetest"
)

func TestTheRailwaysNameIsOnItsPagesReceiptsAndMail(t *testing.T) {
	t.Parallel()
	logo, box := filepath.Join(t.TempDir(), "logo.png"), noticetest.NewMailbox(t)
	require.NoError(t, os.WriteFile(logo, []byte("\x89PNG picture"), 0o600))
	r := rw.Start(t, rw.Options{Configure: func(c *config.Config) {
		c.Railway = brand.Settings{Name: "Coast <Line>", Logo: logo, Colour: "#aa0000", Contact: "0700 000 000", Terms: "Not transferable."}
		box.Configure(&c.Notice)
	}})
	shown := rw.As[struct {
		Brand struct{ Name, Logo, Colour string }
	}](r.Anyone.Get("/v1/railway")).Brand
	require.Equal(t, []string{"Coast <Line>", "#aa0000"}, []string{shown.Name, shown.Colour})
	require.Equal(t, "\x89PNG picture", string(r.Anyone.Get(shown.Logo).Is(200).Body))

	ride := rw.Through()
	ride.Passenger.Email = "traveller@example.org"
	order := r.Window.Buy(ride)
	r.Eventually("the receipt names the seller", func() bool {
		return strings.Contains(string(r.Window.Get("/v1/orders/"+order.ID+"/receipts").Body), "Coast")
	})
	mail := box.Await(t, 1)[0]
	require.Contains(t, mail.Text, "Coast <Line>\n0700 000 000\nNot transferable.")
	require.Contains(t, mail.HTML, "Coast &lt;Line&gt;</h1>")
	require.Contains(t, mail.HTML, "#aa0000")
	require.Equal(t, "\x89PNG picture", string(mail.Files["logo"]))
}
