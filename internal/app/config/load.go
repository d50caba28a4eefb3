package config

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"railpool/internal/rail/identity"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
)

const (
	envPrefix = "RAILPOOL_"
	// testPrefix starts the variables that steer the test suite, which are no settings.
	testPrefix = envPrefix + "TEST_"
	// File is read from the working directory unless another is named.
	File = "config.yaml"
)

// quotedValue matches what the YAML parser quotes of a file, which can be a secret.
var quotedValue = regexp.MustCompile("`.*`|anchor '.*'")

// Load reads a file, or File if path is empty and it exists, and then the environment.
func Load(path string) (Config, error) {
	v := viper.New()
	v.SetConfigType("yaml")
	v.SetConfigFile(cmp.Or(path, File))
	if err := v.ReadInConfig(); err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		if _, bad := errors.AsType[viper.ConfigParseError](err); bad {
			return Config{}, fmt.Errorf("%s is not a YAML mapping of settings: %s", v.ConfigFileUsed(), quotedValue.ReplaceAllString(err.Error(), "a value"))
		}
		return Config{}, fmt.Errorf("%s: %w", v.ConfigFileUsed(), err)
	}
	return load(v)
}

// FromEnvironment reads the environment alone.
func FromEnvironment() (Config, error) { return load(viper.New()) }

func load(v *viper.Viper) (Config, error) {
	keys := Keys()
	for _, key := range v.AllKeys() {
		section := v.Get(key) == nil && slices.ContainsFunc(keys, func(known string) bool { return strings.HasPrefix(known, key+".") })
		if at := slices.IndexFunc(keys, func(known string) bool { return strings.HasPrefix(key, known+".") }); at >= 0 {
			return Config{}, fmt.Errorf("%s: setting %s takes a value, not keys of its own", v.ConfigFileUsed(), keys[at])
		}
		if !section && !slices.Contains(keys, key) {
			return Config{}, fmt.Errorf("%s: there is no setting %s", v.ConfigFileUsed(), key)
		}
	}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if !strings.HasPrefix(name, envPrefix) || strings.HasPrefix(name, testPrefix) {
			continue
		}
		at := slices.IndexFunc(keys, func(key string) bool { return envName(key) == name })
		if at < 0 {
			return Config{}, fmt.Errorf("the environment has %s, which is no setting", name)
		}
		v.Set(keys[at], value)
	}
	c := Default()
	// A list replaces its default, where the decoder would write over it entry by entry.
	replace := func(d *mapstructure.DecoderConfig) { d.ZeroFields = true }
	hooks := mapstructure.ComposeDecodeHookFunc(decode, mapstructure.TextUnmarshallerHookFunc())
	if err := v.UnmarshalExact(&c, viper.DecodeHook(hooks), replace); err != nil {
		if bad, ok := errors.AsType[*mapstructure.DecodeError](err); ok {
			return Config{}, fmt.Errorf("setting %s: %w", bad.Name(), bad.Unwrap())
		}
		return Config{}, fmt.Errorf("settings: %w", err)
	}
	return c, c.Validate()
}

func envName(key string) string {
	return envPrefix + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

// Keys lists the settings.
func Keys() []string { return keysOf(reflect.TypeFor[Config](), "") }

func keysOf(t reflect.Type, prefix string) (keys []string) {
	for field := range t.Fields() {
		switch tag := field.Tag.Get("mapstructure"); {
		case tag == "" || tag == "-":
		case tag == ",squash":
			keys = append(keys, keysOf(field.Type, prefix)...)
		case field.Type.Kind() == reflect.Struct && !reflect.PointerTo(field.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
			keys = append(keys, keysOf(field.Type, prefix+tag+".")...)
		default:
			keys = append(keys, prefix+tag)
		}
	}
	return keys
}

// decode reads the values that a lenient decoder would get wrong: a bare 45 is not 45 nanoseconds, nor is 1.5 a count.
func decode(_, to reflect.Type, value any) (any, error) {
	text := fmt.Sprint(value)
	switch to {
	case reflect.TypeFor[time.Duration]():
		if span, err := time.ParseDuration(text); err == nil {
			return span, nil
		}
		return nil, errors.New("must be a time with its unit, such as 45m or 48h")
	case reflect.TypeFor[time.Time]():
		if text == "" {
			return time.Time{}, nil
		}
		if _, parsed := value.(time.Time); !parsed && new(time.Time).UnmarshalText([]byte(text)) != nil {
			return nil, errors.New("must be a time such as 2027-03-10T08:00:00+08:00")
		}
	case reflect.TypeFor[int]():
		return strconv.Atoi(text)
	case reflect.TypeFor[rules.TimeOfDay](), reflect.TypeFor[rules.Tiers](), reflect.TypeFor[rules.Sum](), reflect.TypeFor[pricing.TaxRate](), reflect.TypeFor[Zone]():
		return text, nil
	case reflect.TypeFor[[]string]():
		if list, ok := value.(string); ok {
			return strings.Fields(strings.ReplaceAll(list, ",", " ")), nil
		}
	case reflect.TypeFor[identity.Kinds](), reflect.TypeFor[[]rules.FareKind]():
		if list, ok := value.(string); ok { // from the environment
			if err := yaml.Unmarshal([]byte(list), &value); err != nil {
				return nil, errors.New("must be a list in YAML or JSON")
			}
		}
	case reflect.TypeFor[rules.Label]():
		if name, ok := value.(string); ok {
			return rules.Label{Zh: name, En: name}, nil
		}
	case reflect.TypeFor[bool]():
		return strconv.ParseBool(text)
	}
	return value, nil
}
