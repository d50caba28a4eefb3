package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/viper"
	"github.com/stretchr/testify/require"
)

const shipped = "../../../" + File

func file(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), File)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// yamlOf nests a dotted key.
func yamlOf(key, value string) string {
	return "{" + strings.ReplaceAll(key, ".", ": {") + ": " + value + strings.Repeat("}", 1+strings.Count(key, "."))
}

func TestTheShippedFileHoldsEverySettingAtItsDefault(t *testing.T) {
	v := viper.New()
	v.SetConfigFile(shipped)
	require.NoError(t, v.ReadInConfig())
	require.ElementsMatch(t, Keys(), v.AllKeys())

	c, err := Load(shipped)
	require.NoError(t, err)
	require.Empty(t, c.API.TrustedProxies)
	require.Empty(t, c.Peers.Nodes)
	require.Empty(t, c.Documents)
	require.Empty(t, c.Rules.Fare.Types)
	c.API.TrustedProxies, c.Peers.Nodes, c.Documents, c.Rules.Fare.Types = nil, nil, nil, nil
	require.Equal(t, Default(), c)
}

func TestTheEnvironmentWinsOverTheFile(t *testing.T) {
	t.Setenv("RAILPOOL_SALE_DAYS", "3")
	t.Setenv("RAILPOOL_TRUSTED_PROXIES", "10.0.0.1, 10.1.0.0/16")
	t.Setenv("RAILPOOL_CLOCK", "2027-03-20T08:00:00+08:00")
	c, err := Load(file(t, "sale: {days: 9, opens: 09:30}\norder:\n  hold: 90s\nmongo:\nrefund: {fees: '0h:10'}\npayment: {stripe: {methods: []}}"))
	require.NoError(t, err)
	require.Equal(t, 3, c.Rules.Sale.Days)
	require.EqualValues(t, 9*time.Hour+30*time.Minute, c.Rules.Sale.Opens)
	require.Equal(t, 90*time.Second, c.Rules.Order.Hold)
	require.Len(t, c.Rules.Refund.Fees, 1)
	require.Empty(t, c.Payment.Stripe.Methods)
	require.Equal(t, []string{"10.0.0.1", "10.1.0.0/16"}, c.API.TrustedProxies)
	require.True(t, c.Clock.Equal(time.Date(2027, 3, 20, 0, 0, 0, 0, time.UTC)))
}

func TestAnUnknownKeyIsNamedWithoutItsValue(t *testing.T) {
	_, err := Load(file(t, "mongo: {url: 'mongodb://u:hunter2@db'}"))
	require.ErrorContains(t, err, "mongo.url")
	require.NotContains(t, err.Error(), "hunter2")

	t.Setenv("RAILPOOL_MONGO_URL", "mongodb://u:hunter2@db")
	_, err = FromEnvironment()
	require.ErrorContains(t, err, "RAILPOOL_MONGO_URL")
	require.NotContains(t, err.Error(), "hunter2")
}

func TestABadValueIsNamed(t *testing.T) {
	for _, c := range [][2]string{
		{"listen", "8080"}, {"timezone", "Mars/Olympus"}, {"clock", "tomorrow"}, {"search_only", "true"}, {"public_url", "example.com"},
		{"mongo.prefix", "a.b"}, {"log.level", "loud"}, {"log.format", "xml"}, {"trusted_proxies", "everyone"},
		{"sale.days", "0"}, {"sale.days", "1.5"}, {"sale.days", "many"}, {"sale.opens", "8"}, {"order.hold", "45"}, {"order.hold", "-1m"},
		{"order.real_name", "perhaps"}, {"refund.fees", "48h"}, {"fare.child", "150"}, {"rate_limit.key", "0"}, {"rate_limit.key", "fast"},
		{"rollover.schedule", "daily"}, {"commit.lanes", "0"}, {"account.session_lifetime", "0s"}, {"peers.nodes", "alone"}, {"peers.self", "a"},
		{"payment.stripe.rate", "0"}, {"payment.wechat.rate", "-1"},
	} {
		key, value := c[0], c[1]
		t.Run(key+"="+value, func(t *testing.T) {
			_, err := Load(file(t, yamlOf(key, value)))
			require.ErrorContains(t, err, key)
			t.Setenv(envName(key), value)
			_, err = FromEnvironment()
			require.ErrorContains(t, err, key)
		})
	}
}

func TestASecretInTheWrongShapeIsNotShown(t *testing.T) {
	for _, text := range []string{
		yamlOf("notice.smtp.password", "[hunter2]"), yamlOf("notice.smtp.password", "{hunter2}"), yamlOf("mongo.uri", "[hunter2]"),
		yamlOf("mongo", "hunter2"), "notice:\n  smtp:\n    password: *hunter2", "hunter2",
	} {
		_, err := Load(file(t, text))
		require.Error(t, err, text)
		require.NotContains(t, err.Error(), "hunter2", text)
	}
}

func TestWeChatPayNeedsAPublicURLWithTLS(t *testing.T) {
	for url, refused := range map[string]bool{"": true, "http://rail.example.org": true, "https://rail.example.org": false} {
		c := Default()
		c.PublicURL, c.Payment.WeChat.AppID = url, "wx1"
		if refused {
			require.ErrorContains(t, c.Validate(), "public_url")
		} else {
			require.NoError(t, c.Validate())
		}
	}
}

func TestANamedFileMustExist(t *testing.T) {
	_, err := Load(filepath.Join(t.TempDir(), "absent.yaml"))
	require.ErrorContains(t, err, "absent.yaml")
}
