package api

// routes adds every endpoint. Each file adds its own.
func (s *Server) routes() {
	s.registerHealth()
	s.registerSearch()
	s.registerOrders()
	s.registerPayments()
	s.registerTickets()
	s.registerWaitlist()
	s.registerKiosk()
	s.registerAccounts()
	s.registerSessions()
	s.registerPassengers()
	s.registerBooks()
	s.registerOperator()
	s.registerSandbox()
	s.registerDemo()
	s.registerPages()
}
