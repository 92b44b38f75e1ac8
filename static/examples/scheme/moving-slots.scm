;; Both parents want index 0. One must move, and access through it goes astray.
(import (rnrs) (clos user) (clos core))

(define-class <boat> () ((draught :init-value 2)))
(define-class <house> () ((rooms :init-value 5)))
(define-class <houseboat> (<boat> <house>) ())

(define home (make <houseboat>))
(print "draught by name: " (slot-ref home 'draught))
(print "rooms through <house>: " (slot-ref-using-class <house> home 'rooms))
(print "draught through <boat>: " (slot-ref-using-class <boat> home 'draught))
