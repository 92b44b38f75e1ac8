(import (rnrs) (clos user))

(define-record-type ticket (fields fare))
(define-record-type child-ticket (parent ticket) (fields age))

(define-generic price)
(define-method price ((t ticket)) (ticket-fare t))
(define-method price ((t child-ticket)) (/ (call-next-method) 2))

(print (price (make-ticket 10)))
(print (price (make-child-ticket 10 7)))
