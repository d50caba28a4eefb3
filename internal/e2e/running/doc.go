// Package running tests an operator's work, by API and by command: importing
// timetables while tickets are on sale, the nightly job, changing runs, and reports.
package running
