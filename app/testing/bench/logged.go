package main

import (
	"errors"
	"os"
	"strconv"

	"namesake/app"
)

// logged measures what checks leave on disk. It has a store of its own, since they would change later answers.
func (b *bench) logged() {
	const records, applicants = 100_000, 20_000
	own := bench{binary: b.binary, folder: b.path("logged"), err: b.err}
	own.err = errors.Join(own.err, os.Mkdir(own.folder, 0o700))
	own.run("demo", own.folder, "--records", strconv.Itoa(records), "--applicants", strconv.Itoa(applicants))
	// A load ends by bringing the audit chain and the index of looks up to date.
	sizeAfterLoad := func() float64 {
		var status app.Status
		own.run("load", own.path("records.csv"))
		own.decode(&status, "status")
		return float64(status.DiskBytes)
	}
	before := sizeAfterLoad()
	_, took := own.run("match", "--file", own.path("applicants.csv"))
	each := (sizeAfterLoad() - before) / applicants
	own.report("logged checks", "%.0f checks/s, %.0f bytes each on disk", applicants/took.Seconds(), each)
	b.err = own.err
}
