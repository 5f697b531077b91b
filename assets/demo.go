package assets

import _ "embed"

// The tables from which the demo population is invented. Each file begins by saying how it is laid out.
var (
	//go:embed demo/places.txt
	DemoPlaces string
	//go:embed demo/people.txt
	DemoPeople string
	//go:embed demo/companies.txt
	DemoCompanies string
)
