package service

// Classify turns an error of the database into what a caller may know of it, for use cases that live elsewhere.
func Classify(err error) error { return classify(err) }
