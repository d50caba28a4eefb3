package gtfs

import "railpool/internal/rail/money"

// product is the best price of a fare product for the tickets that railpool sells.
type product struct {
	price money.Amount // 0 if it is free
	fit   fit
}

// fit says how well a price suits a full-fare ticket that anyone can buy.
type fit int

const (
	unfit       fit = iota // it is a concession, or a discount on a transfer
	needsDevice            // it is for a transit card, a bank card or an app
	forAnyone
)

// readProducts returns each product's full fare. Concessions are railpool's own rules.
func (f *feed) readProducts() map[string]product {
	const paperTicket = 1 // the fare_media_type after which the devices come
	media := map[string]fit{"": forAnyone}
	for row := range f.rows("fare_media.txt", "fare_media_id fare_media_type", "") {
		if id, ok := newID(row, "fare_media_id", media); ok {
			if media[id] = forAnyone; row.Int("fare_media_type", 0) > paperTicket {
				media[id] = needsDevice
			}
		}
	}
	full, products := f.readRiders(), map[string]product{}
	for row := range f.rows("fare_products.txt", "fare_product_id amount currency", "rider_category_id fare_media_id") {
		id, p := row.Raw("fare_product_id"), product{}
		switch rider := row.Raw("rider_category_id"); {
		case !full[rider]:
			f.tally("the fares of riders who are not the default are left out, as concessions follow the railway's own settings", rider)
		case row.Float("amount") < 0:
		default:
			p.fit, _ = find(row, "fare_media_id", media, "fare_media.txt")
			p.price = f.price(row, "amount", "currency")
		}
		if p.fit == needsDevice {
			f.tally("fares for a card or an app are left out where a ride has one for a paper ticket or for cash", row.Raw("fare_media_id"))
		}
		if known := products[id]; p.fit == known.fit {
			p.price = cheaper(p.price, known.price)
		} else if p.fit < known.fit {
			p = known
		}
		products[id] = p
	}
	return products
}

// readRiders returns the categories of rider who pay the full fare.
func (f *feed) readRiders() map[string]bool {
	full := map[string]bool{"": true}
	for row := range f.rows("rider_categories.txt", "rider_category_id", "is_default_fare_category") {
		full[row.Raw("rider_category_id")] = row.Bool("is_default_fare_category", false)
	}
	return full
}
