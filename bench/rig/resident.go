package rig

import "time"

const (
	birthDays  = 50 * 365 // from 1950 on, so that everyone is an adult
	dailyCodes = 1000
)

var firstBirthday = time.Date(1950, 1, 1, 0, 0, 0, 0, time.UTC)

// AppendResidentID appends the valid resident ID of an invented adult. Each n
// below 10^12 is a different person.
func AppendResidentID(b []byte, n uint64) []byte {
	start := len(b)
	year, month, day := firstBirthday.AddDate(0, 0, int(n%birthDays)).Date()
	n /= birthDays
	b = appendDigits(b, 110000+n/dailyCodes, 6)
	b = appendDigits(b, uint64(year*10000+int(month)*100+day), 8)
	b = appendDigits(b, n%dailyCodes, 3)
	// ISO 7064 MOD 11-2, which gives the weights of GB 11643.
	sum := 0
	for _, digit := range b[start:] {
		sum = (sum + int(digit-'0')) * 2 % 11
	}
	return append(b, "10X98765432"[sum])
}

func appendDigits(b []byte, n uint64, width int) []byte {
	b = append(b, make([]byte, width)...)
	for i := 1; i <= width; i++ {
		b[len(b)-i] = '0' + byte(n%10)
		n /= 10
	}
	return b
}
