import numpy as np
import pytest
from sklearn import datasets

from playground import best_fit
from playground.data.bundled import BUNDLED, class_names, column_names, load_bundled


@pytest.mark.parametrize("name", BUNDLED)
def test_each_set_opens_on_classes_that_overlap(name):
    data = load_bundled(name)
    assert data.X.shape == (len(getattr(datasets, BUNDLED[name].loader)().target), 2)
    assert best_fit(data.X, data.y).weights is not None


def test_malignant_is_the_positive_class():
    data = load_bundled("cancer")
    assert data.class_names == ("benign", "malignant")
    assert data.X[data.y == 1, 0].mean() > data.X[data.y == 0, 0].mean()


def test_one_class_against_another_keeps_only_their_rows():
    data, iris = load_bundled("iris", (3, 0), (0, 2)), datasets.load_iris()
    assert data.class_names == ("virginica", "setosa")
    assert data.feature_names == ("petal width (cm)", "sepal length (cm)")
    assert np.array_equal(data.X, iris.data[iris.target != 1][:, [3, 0]])
    assert np.array_equal(iris.target[data.ids - 1], np.where(data.y, 0, 2))


def test_one_class_against_the_rest_on_one_feature():
    data = load_bundled("wine", (4,), (1,))
    assert data.class_names == ("the rest", "cultivar 1")
    assert data.X.shape[1] == 1
    assert np.array_equal(data.y, datasets.load_wine().target == 1)


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_a_set_can_be_had_whole(name):
    whole = getattr(datasets, BUNDLED[name].loader)()
    data = load_bundled(name, tuple(range(whole.data.shape[1])), (0, 1, 2))
    assert np.array_equal(data.X, whole.data)
    assert np.array_equal(data.y, whole.target)
    assert len(data.class_names) == 3


@pytest.mark.parametrize(("columns", "classes"), [((4,), ()), ((1, 1), ()), ((), (3,)), ((), (0, 0))])
def test_a_choice_that_the_set_lacks_is_refused(columns, classes):
    with pytest.raises(ValueError, match="must be different numbers from 0 to"):
        load_bundled("iris", columns, classes)


@pytest.mark.parametrize("name", BUNDLED)
def test_the_stated_size_is_that_of_the_data(name):
    assert BUNDLED[name].size == (len(column_names(name)), len(class_names(name)))
