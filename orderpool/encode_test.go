package orderpool

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
)

// leaves returns each field of a value that holds no further fields of ours, and those of its first ticket.
func leaves(v reflect.Value) (all []reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[[]Ticket]():
		return leaves(v.Index(0))
	case v.Kind() != reflect.Struct || v.Type() == reflect.TypeFor[time.Time]():
		return []reflect.Value{v}
	}
	for i := range v.NumField() {
		all = append(all, leaves(v.Field(i))...)
	}
	return all
}

func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("武汉")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case reflect.Struct:
		v.Set(reflect.ValueOf(time.Date(2027, 3, 20, 8, 0, 0, 0, time.FixedZone("", 8*3600))))
	default:
		v.SetInt(7)
	}
}

// A field that is added to an order and forgotten in encodeOrder would be lost, and fails this test.
func TestEveryFieldOfAnOrderIsStored(t *testing.T) {
	stored := func(doc any) (back Order) {
		raw, err := bson.Marshal(doc)
		require.NoError(t, err)
		require.NoError(t, bson.Unmarshal(raw, &back))
		return back
	}
	direct := 0
	for i := range leaves(reflect.ValueOf(&Order{Tickets: make([]Ticket, 1)}).Elem()) {
		order := &Order{Tickets: make([]Ticket, 2)}
		fill(leaves(reflect.ValueOf(order).Elem())[i])
		doc := encodeOrder(order)
		if _, ok := doc.(bson.Raw); ok {
			direct++
		}
		require.Equal(t, stored(order), stored(doc), "field %d", i)
	}
	require.Greater(t, direct, 30)
}
