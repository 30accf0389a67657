// /// wiremark
// wire_format = "none"
// ///

package main

type codec struct{ missing Undeclared }
