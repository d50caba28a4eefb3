// Package staff tests who did what: holders, staff, the journal, the service desk, agencies and the books.
package staff
