;; A record type is a class, so generic functions can specialize on it.
(import (rnrs) (clos user) (clos core))

(define-record-type book (fields title))
(define-record-type loan
  (parent book)
  (fields (mutable days))
  (protocol (lambda (make-book)
              (lambda (title) ((make-book title) 14)))))

(define-method label ((b book)) (book-title b))
(define-method label ((l loan))
  (format #f "~a, due in ~a days" (call-next-method) (loan-days l)))

(print (class-name (class-of loan)))
(print (label (make-book "Emma")))
(print (label (make-loan "Dracula")))
