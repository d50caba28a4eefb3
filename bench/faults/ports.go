package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
)

// These lie below the ports that the kernel lends to outgoing connections, so a killed process finds its own still free.
const firstPort, ports = 20000, 12000

var portsFrom, portsTried = rand.IntN(ports), atomic.Int64{}

// freeAddress returns a loopback address that this program has not handed out before.
func freeAddress() (string, error) {
	for range 100 {
		address := fmt.Sprint("127.0.0.1:", firstPort+(portsFrom+int(portsTried.Add(1)))%ports)
		if listener, err := net.Listen("tcp", address); err == nil {
			return address, listener.Close()
		}
	}
	return "", errors.New("found no free port")
}
